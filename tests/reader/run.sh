#!/usr/bin/env bash
# Compares the reader with System.Reflection.Metadata, and feeds it damaged files.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
build=$here/../../build
work=$build/tests/reader

cmake --build "$build" --target dump_assembly corruption_tests -- --quiet
for symbols in portable embedded; do
    dotnet build "$here" --configuration Release --verbosity quiet --disable-build-servers \
        --artifacts-path "$work/$symbols" --output "$work/$symbols/out" "-p:DebugType=$symbols" >"$work/build.log" ||
        { cat "$work/build.log" && exit 1; }
done

dotnet "$work/portable/out/Comparison.dll" "$work/dump_assembly"
SAMPLE=$work/portable/out/Comparison EMBEDDED=$work/embedded/out/Comparison SCRATCH=$work/damaged \
    "$work/corruption_tests" --reporters=lines | sed 's| unit/| reader/|'
