#!/usr/bin/env bash
# Fuzzes each target for so many minutes of processor time, or until its first fault.
#
#     tests/fuzz/long.sh [MINUTES [TARGET...]]
#
# All is kept in build/tests/fuzz, and the next run goes on from there. More seeds may be put into corpus/TARGET.
# A fault leaves its input in faults/, and the end of logs/TARGET.log says what happened.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
work=$here/../../build/tests/fuzz
# shellcheck source=tests/support/setup.sh
source "$here/../support/setup.sh"
# shellcheck source=tests/fuzz/harness.sh
source "$here/harness.sh"

minutes=${1:-10}
(($# < 2)) || targets=("${@:2}")
set_up_to_build
install_packages "${fuzz_packages[@]}" llvm-22
mkdir -p "$work"/{faults,logs}
compile_fixture
sanitize long "-O1 -gline-tables-only $memory_checks -fsanitize=fuzzer-no-link" fuzz

# A fuzzer that is ended leaves its files.
TMPDIR=$(mktemp -d)
export TMPDIR
trap 'jobs -p | xargs -r kill; rm -rf "$TMPDIR"' EXIT
ticks=$((minutes * 60 * $(getconf CLK_TCK)))
interrupted=72
failed=0
for target in "${targets[@]}"; do
    write_seeds "$target" "$work/long/fuzz"
    mkdir -p "$work/corpus/$target"
    FUZZ_TARGET=$target "$work/long/fuzz" "${limits[@]}" "-artifact_prefix=$work/faults/$target-" \
        "$work/corpus/$target" "$work/seeds/$target" >"$work/logs/$target.log" 2>&1 &
    # libFuzzer's own limit is on the clock, which says little on a busy machine.
    while used=$(awk '{ print $14 + $15 }' "/proc/$!/stat" 2>/dev/null) && ((used < ticks)); do
        sleep 1
    done
    kill $! 2>/dev/null || true
    status=0
    wait $! || status=$?
    if ((status == interrupted)); then
        echo "PASS fuzz/$target: $(grep -a '^#[0-9]' "$work/logs/$target.log" | tail -n 1)"
    else
        echo "FAIL fuzz/$target: see $work/logs/$target.log"
        failed=1
    fi
done
((failed == 0))
