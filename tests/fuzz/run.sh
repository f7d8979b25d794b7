#!/usr/bin/env bash
# Runs each fuzz target briefly under AddressSanitizer and UndefinedBehaviorSanitizer, and the threaded code under
# ThreadSanitizer. long.sh is for real fuzzing.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
work=$here/../../build/tests/fuzz
mkdir -p "$work"
# shellcheck source=tests/support/setup.sh
source "$here/../support/setup.sh"
# shellcheck source=tests/cli/harness.sh
source "$here/../cli/harness.sh"
# shellcheck source=tests/fuzz/harness.sh
source "$here/harness.sh"

# Every seed must get all the way through. Then come inputs that once showed a fault, and mutants.
replay() {
    local -x FUZZ_TARGET=$1
    local fuzzer=$work/memory/fuzz
    write_seeds "$1" "$fuzzer"
    FUZZ_STRICT=1 "$fuzzer" "${limits[@]}" "$work/seeds/$1"/*
    [[ ! -d $here/findings/$1 ]] || "$fuzzer" "${limits[@]}" "$here/findings/$1"/*
    "$fuzzer" "${limits[@]}" -seed=1 -runs=60 "-artifact_prefix=$work/" "$work/seeds/$1"
}

prepare() {
    compile_fixture &
    sanitize memory "-O0 $memory_checks" fuzz
    wait $!
}

watch_threads() {
    sanitize threads '-O0 -fsanitize=thread' threads '-DUNUSED_LAYERS=runners|supervise|history|report'
    "$work/threads/threads" "$FUZZ_FIXTURE"
}

install_packages "${fuzz_packages[@]}"
verdict "the fuzzer and its fixture build" prepare
mkdir -p "$work/beside"
work=$work/beside verdict threads watch_threads &
for target in "${targets[@]}"; do
    verdict "$target" replay "$target"
done
wait