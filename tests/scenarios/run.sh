#!/usr/bin/env bash
# Runs the cases in cases/, which README.md describes.
#
#     tests/scenarios/run.sh [--confirm] [--keep] [--debug-only] [GLOB...]
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
build=$here/../../build
work=$build/tests/scenarios

if [[ ! -f $work/built || -n $(find "$here/harness" -newer "$work/built") ]]; then
    mkdir -p "$work"
    dotnet build "$here/harness" --configuration Release --verbosity quiet --disable-build-servers \
        --artifacts-path "$work" --output "$work/out" >"$work/build.log" || { cat "$work/build.log" && exit 1; }
    touch "$work/built"
fi
TESTTRACE=${TESTTRACE:-$build/testtrace} exec dotnet "$work/out/Scenarios.dll" "$here" "$@"
