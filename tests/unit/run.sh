#!/usr/bin/env bash
# Runs the C++ unit tests. Arguments go to doctest, as in --test-case='*filter*'.
set -euo pipefail
build=$(cd "$(dirname "$0")/../.." && pwd)/build

cmake --build "$build" --target unit_tests -- --quiet
"$build/unit_tests" --reporters=lines "$@"
