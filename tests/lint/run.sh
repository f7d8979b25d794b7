#!/usr/bin/env bash
# Runs the formatters' checks and the linters, with warnings as errors.
#
#     tests/lint/run.sh [PATH...]      only the files under these paths
set -euo pipefail
cd "$(dirname "$0")/../.."
scope=("${@:-.}")
failed=0

# Prints the files of the checkout that match a regular expression, for `xargs -0`.
files() {
    git ls-files -z --cached --others --exclude-standard -- "${scope[@]}" | { grep -zE "$1" || true; }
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

tidy_cpp() {
    files '\.cpp$' | xargs -0r -n 1 -P "$(getconf _NPROCESSORS_ONLN)" "${CLANG_TIDY:-clang-tidy-22}" -p build --quiet
}

# The compiler enforces the analysers' rules, so only layout is left, which needs no project to be loaded.
format_csharp() {
    files '\.cs$' | xargs -0r dotnet format whitespace . --folder --verify-no-changes --include
}

check_shell() {
    files '\.sh$|^\.ci/run$' | xargs -0r shellcheck --external-sources
}

check clang-format format_cpp
check clang-tidy tidy_cpp
check dotnet-format format_csharp
check shellcheck check_shell
((failed == 0))
