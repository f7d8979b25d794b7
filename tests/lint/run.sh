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
check shellcheck check_shell
((failed == 0))
