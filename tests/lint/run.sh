#!/usr/bin/env bash
# Runs the formatters' checks and the linters, with warnings as errors.
set -euo pipefail
cd "$(dirname "$0")/../.."
failed=0

# Prints the files of the checkout that match a regular expression, for `xargs -0`.
files() {
    git ls-files -z --cached --others --exclude-standard | { grep -zE "$1" || true; }
}

check() {
    local output
    if output=$("$2" 2>&1); then
        echo "PASS lint/$1"
    else
        printf 'FAIL lint/%s\n%s\n' "$1" "$(grep -v 'warnings\? generated' <<<"$output" | sed 's/^/    /')"
        failed=1
    fi
}

format_cpp() {
    files '\.(cpp|h)$' | xargs -0r clang-format --dry-run --Werror
}

# The build compiles each folder as one unit, and so does this. Warnings are the compiler's job.
tidy_cpp() {
    jq -r '.[].file | select(contains("/_deps/") | not)' build/compile_commands.json | sort -u |
        xargs -d '\n' -n 1 -P "$(getconf _NPROCESSORS_ONLN)" "${CLANG_TIDY:-clang-tidy-22}" -p build --quiet \
            --config-file=.clang-tidy --extra-arg=-w
}

# The compiler enforces the analysers' rules, so only layout is left, which needs no project to be loaded.
format_csharp() {
    files '\.cs$' | xargs -0r dotnet format whitespace . --folder --verify-no-changes --include
}

check_shell() {
    files '\.sh$|^\.ci/run$' | xargs -0r shellcheck --external-sources
}

# backward_includes FOLDER prints each include under a folder like native/ that goes against its list of layers. The
# folders that the list lacks come last, and include none of each other.
backward_includes() {
    local layers
    layers=$(tr '\n' ' ' <"$1/CMakeLists.txt" | grep -oP 'set\(layers \K[^)]+') || return
    (cd "$1" && grep -rnE '^\s*#\s*include\s*("[^"]*/|<)' --include='*.cpp' --include='*.h' --include='*.in' -- */) |
        awk -v layers="$layers" -v folders="$(cd "$1" && echo */)" '
            BEGIN {
                for (i = split(folders "../", names, /\/ ?/); i > 0; i--) rank[names[i]] = 1000
                for (i = split(layers, names, " "); i > 0; i--) rank[names[i]] = i
            }
            {
                split($0, place, "/")
                match($0, /["<][^\/]*/)
                used = substr($0, RSTART + 1, RLENGTH - 1)
                if (used != place[1] && used in rank && rank[used] >= rank[place[1]]) print
            }'
}

check_layers() {
    local found
    found=$(backward_includes native) || return
    [[ -z $found ]] || ! printf 'These include a folder that does not come before their own:\n%s\n' "$found"
}

check_that_layers_can_fail() {
    local copy found
    copy=$(mktemp -d)
    cp -R native/. "$copy"
    echo '#include "link/program.h"' >"$copy/image/up.h"
    echo '#include <cli/console.h>' >"$copy/report/last.h"
    echo '#include "recorder/com.h"' >"$copy/api/sideways.cpp"
    echo '#include "../select/select.h"' >"$copy/support/around.cpp"
    found=$(backward_includes "$copy" | grep -cE '^[a-z]+/(up|last|sideways|around)\.')
    rm -r "$copy"
    ((found == 4)) || ! echo "It finds $found of 4 includes that go the wrong way."
}

# It checks the action's metadata and inputs through a workflow that uses it.
check_action() {
    local tool=${XDG_CACHE_HOME:-$HOME/.cache}/testtrace/actionlint
    command -v actionlint || [[ -d $tool ]] || micromamba create --yes --quiet --prefix "$tool" --channel conda-forge actionlint
    PATH=$PATH:$tool/bin actionlint samples/ci/github.yml
}

if command -v actionlint micromamba >/dev/null; then
    check actionlint check_action
else
    echo 'SKIP lint/actionlint: it needs actionlint, or micromamba to install that'
fi
check clang-format format_cpp
check clang-tidy tidy_cpp
check dotnet-format format_csharp
check layers check_layers
check layers-can-fail check_that_layers_can_fail
check shellcheck check_shell
((failed == 0))
