#!/usr/bin/env bash
# Installs what is missing, builds, packs, and runs the linters and every test.
#
#     tests/run.sh [SUITE...]
#
# A suite is a folder of tests/ with an executable run.sh, which prints `PASS name` or `FAIL name` for each
# test. It finds the command at build/testtrace and the packages in build/packages. The suites `bench` and
# `platforms` take long, and run only when they are named.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=tests/support/setup.sh
source tests/support/setup.sh

suites=("$@")
if (($# == 0)); then
    for script in tests/*/run.sh; do
        suite=$(basename "$(dirname "$script")")
        [[ $suite == @(bench|platforms) ]] || suites+=("$suite")
    done
fi
for suite in "${suites[@]}"; do
    [[ -x tests/$suite/run.sh ]] || { echo "There is no executable tests/$suite/run.sh" >&2; exit 2; }
done

set_up_to_test
nuget/pack.sh

rm -rf build/logs
mkdir -p build/logs
for suite in "${suites[@]}"; do
    log=build/logs/$suite.log
    started=$SECONDS
    status=0
    "tests/$suite/run.sh" 2>&1 | tee "$log" || status=$?
    # A suite that dies, or tests nothing, must not pass for want of a FAIL line.
    if ! grep -aq '^FAIL ' "$log" && { ((status != 0)) || ! grep -aq '^PASS ' "$log"; }; then
        echo "FAIL $suite: ended with status $status and no verdict" | tee -a "$log"
    fi
    echo "-- $suite took $((SECONDS - started)) s"
done

passed=$(cat build/logs/*.log | grep -ac '^PASS ' || true)
failed=$(cat build/logs/*.log | grep -ac '^FAIL ' || true)
grep -ah '^FAIL ' build/logs/*.log || true
echo "$passed passed, $failed failed"
((failed == 0))
