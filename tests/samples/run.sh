#!/usr/bin/env bash
# Runs the README's first command, and checks the selection that it shows.
set -euo pipefail

output=$("$(dirname "$0")/../../samples/demo.sh" 2>&1) || output="FAILED: $output"
for wanted in 'Shop.Domain.Tests (net10.0): running 2 of 11 tests' 'Shop.Services.Tests (net10.0): running 1 of 7 tests'; do
    if [[ $output == FAILED:* || $output != *"$wanted"* ]]; then
        printf 'FAIL samples/demo\n    Expected success and: %s\n%s\n' "$wanted" "$output"
        exit 1
    fi
done
echo 'PASS samples/demo'
