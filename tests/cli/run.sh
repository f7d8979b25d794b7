#!/usr/bin/env bash
# Calls the command as users do. An argument is a pattern for the names of cases, as in 'diff/*'.
#
# The fixture is built twice: a baseline is taken of the first build, and the second has Price.Net and Totals.Sum
# edited. Each case is a function `case_NAME` in cases/, and starts in a copy of the edited checkout.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
build=$(cd "$here/../../build" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export PATH=$build:$PATH DOTNET_NOLOGO=1 MSBUILDDISABLENODEREUSE=1
# shellcheck source=tests/cli/harness.sh
source "$here/harness.sh"

prepare() {
    cp -R "$here/fixture" "$work/checkout"
    cd "$work/checkout"
    printf 'bin/\nobj/\n' >.gitignore
    git init --quiet
    git add .
    compile All.slnx
    testtrace snapshot --solution All.slnx -o "$baseline"
    cp -R Shop.Tests/bin/Release/net10.0 "$work/earlier"
    sed -i 's/gross - Tax/gross - Tax - 1/' Shop/Price.cs
    sed -i 's/=> a + b/=> b + a/' Reports/Totals.cs
    compile All.slnx --no-restore
}

run_case() {
    scratch=$(mktemp -d "$work/case.XXXXXX")
    cp -Rp "$work/checkout" "$scratch/my checkout"
    cd "$scratch/my checkout"
    "$1"
    rm -rf "$scratch"
}

verdict "the fixture builds" prepare
run_cases "${1:-*}"
