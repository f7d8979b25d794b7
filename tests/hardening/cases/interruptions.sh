# shellcheck shell=bash disable=SC2154 # The harness sets the variables.
# A file that ends while it is being read, and a writer that is killed. Each happens at a chosen system call.

killed=137

# tampering FILE RULE COMMAND... applies a rule of strace to the command's own calls on one file.
tampering() {
    strace --follow-forks --detach-on=execve --output=/dev/null --trace-path="$(realpath -m "$1")" --inject="$2" "${@:3}"
}

# The file has its size when it is opened, and no bytes when it is read.
cutting() {
    tampering "$1" read,pread64:retval=0 "${@:2}"
}

# The new file is written, but does not get its name.
killing() {
    tampering "$(dirname "$1")/.$EUID.testtrace-draft" /^rename:error=EINTR:signal=KILL "${@:2}"
}

# The system kills a process that writes past this size.
killing_halfway() {
    prlimit --fsize=600 --core=0 "$@"
}

case_an_assembly_that_is_cut_short_means_a_full_run() {
    local file
    for file in Shop.dll Tests.dll Tests.deps.json MSTest.TestFramework.dll; do
        exits 0 cutting "$output/$file" testtrace analyze --current "$output" --manifest "$baseline"
        everything TT1004
        answers "$file: it was cut short while it was being read"
    done
    cp "$baseline" "$scratch/kept.json"
    exits 1 cutting "$output/Shop.dll" testtrace snapshot "${project[@]}" -o "$scratch/kept.json"
    logs TT3002
    cmp "$baseline" "$scratch/kept.json"
}

case_a_baseline_that_is_cut_short_means_a_full_run() {
    exits 0 cutting "$baseline" testtrace analyze "${project[@]}" --manifest "$baseline"
    everything TT1002
}

case_a_baseline_that_is_cut_short_is_not_replaced_by_one_section() {
    store_first_commit
    local file
    file=$(dirname "$stored")/$(git rev-parse HEAD).json
    cp "$baseline" "$file"
    exits 1 cutting "$file" testtrace snapshot "${project[@]}" -o HEAD
    logs TT3002
    cmp "$baseline" "$file"
}

case_killed_writers_leave_the_baseline_and_one_draft_at_most() {
    local kept=$scratch/disk/baseline.json
    mkdir "$scratch/disk"
    cp "$baseline" "$kept"
    exits $((128 + 25)) killing_halfway testtrace snapshot "${project[@]}" -o "$kept"
    exits $((128 + 25)) killing_halfway testtrace merge "$baseline" -o "$kept"
    exits $killed killing "$kept" testtrace snapshot "${project[@]}" -o "$kept"
    exits $killed killing "$kept" testtrace record "${project[@]}" -o "$kept"
    cmp "$baseline" "$kept"
    (($(find "$scratch/disk" -type f | wc -l) == 2)) || fail "The folder holds $(ls -A "$scratch/disk")"

    exits 0 testtrace snapshot "${project[@]}" -o "$kept"
    holds "$scratch/disk" baseline.json
    is_current "$kept"
}

case_a_draft_in_the_checkout_is_no_change() {
    exits $((128 + 25)) killing_halfway testtrace snapshot "${project[@]}" -o baseline.json
    [[ $(git status --porcelain) == *.testtrace-draft ]] || fail "There is no draft."
    exits 0 testtrace analyze "${project[@]}" --manifest "$baseline"
    [[ $answer != *draft* ]] || fail "The draft counts as a change."
}

case_writers_killed_at_several_commits_leave_the_store() {
    local round
    store_first_commit
    for round in 1 2 3; do
        echo "$round" >notes.md
        commit
        exits $((128 + 25)) killing_halfway testtrace snapshot "${project[@]}" -o HEAD
    done
    exits 0 testtrace analyze "${project[@]}" --since HEAD
    selected Shop.PriceTests.Net
    exits 0 testtrace snapshot "${project[@]}" -o HEAD
    holds "$(dirname "$stored")" .gitignore "$(basename "$stored")" "$(git rev-parse HEAD).json"
}

case_a_killed_run_leaves_the_history_and_can_be_resumed() {
    local first second
    exits 0 "${run_tests[@]}"
    first=$(find .testtrace/history -name '*.run')
    second=${first/1.run/2.run}
    cp "$first" "$scratch/first"
    # The header and one result are written.
    exits $killed tampering "$second" write:error=EINTR:signal=KILL:when=3 "${run_tests[@]}"
    printf 'test\tTests\tpas' >>"$second"

    exits 0 "${run_tests[@]}" --resume
    answers '2 passed'
    cmp "$first" "$scratch/first"
    (($(grep -c $'^test\t.*\tpassed\t' "$second") == 2)) || fail "A result was lost, or a test ran twice."
}
