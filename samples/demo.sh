#!/usr/bin/env bash
# Builds TestTrace, takes a baseline of a copy of samples/Shop, edits one method, and runs the affected tests.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=tests/support/setup.sh
source tests/support/setup.sh

step() {
    printf '\n== %s\n' "$1"
}

show_and_run() {
    echo "\$ $*"
    "$@"
}

step 'Build and pack TestTrace'
set_up_to_build
nuget/pack.sh

# A package folder of its own, since yours would keep an older build under the same version number.
export LocalFeed=$PWD/build/packages NUGET_PACKAGES=$PWD/build/nuget
rm -rf "$NUGET_PACKAGES/testtrace.msbuild"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
tar -C samples/Shop --exclude=bin --exclude=obj -cf - . | tar -C "$scratch" -xf -
cd "$scratch"

step 'Take a baseline of the sample'
show_and_run dotnet build --verbosity quiet -p:TestTraceSnapshot=baseline.json

step 'Rewrite one line of ThreeForTwo.AmountOff'
file=src/Shop.Domain/Discounts.cs
sed -i.before 's|line.Quantity / 3;|Math.DivRem(line.Quantity, 3).Quotient;|' $file
diff $file.before $file || true
rm $file.before

step 'Run the tests that this can affect'
show_and_run dotnet test -p:TestTraceBaseline=baseline.json
