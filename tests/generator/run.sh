#!/usr/bin/env bash
# Edits random programs, runs their tests, and checks that each test whose result changed was selected.
#
#     tests/generator/run.sh [PROGRAMS [FIRST_SEED]]      a long run by hand: tests/generator/run.sh 500 1000
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
build=$here/../../build
work=$build/tests/generator

mkdir -p "$work"
dotnet build "$here" --configuration Release --verbosity quiet --disable-build-servers \
    --artifacts-path "$work" --output "$work/out" >"$work/build.log" || { cat "$work/build.log" && exit 1; }
TESTTRACE=${TESTTRACE:-$build/testtrace} exec dotnet "$work/out/Generator.dll" "$@"
