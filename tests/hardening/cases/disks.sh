# shellcheck shell=bash disable=SC2154 # The harness sets the variables.
# A disk that is full, and one that is read-only. Both bind root, which permissions do not.

# spoil FOLDER HOW moves a folder to a disk of its own, and makes that `full` or `read_only`.
spoil() {
    mv "$1" "$scratch/moved"
    mkdir "$1"
    mount -t tmpfs -o size=1m none "$1"
    realpath "$1" >>"$scratch/mounts"
    cp -R "$scratch/moved/." "$1"
    rm -r "$scratch/moved"
    if [[ $2 == full ]]; then
        cause='No space left on device'
        cat /dev/zero >"$1/filler" 2>/dev/null || true
    else
        cause='Read-only file system'
        touch "$1/filler"
        mount -o remount,ro "$1"
    fi
}

keeps_baseline() {
    local kept=$scratch/disk/baseline.json
    mkdir "$scratch/disk"
    cp "$baseline" "$kept"
    spoil "$scratch/disk" "$1"

    exits 1 testtrace snapshot "${project[@]}" -o "$kept"
    logs TT3002
    logs "$cause"
    exits 1 testtrace record "${project[@]}" -o "$kept"
    logs "$cause"
    exits 1 testtrace merge "$baseline" -o "$kept"
    logs "$cause"
    exits 1 dotnet msbuild Tests -t:Build -p:Configuration=Release -p:BuildProjectReferences=false "-p:TestTraceSnapshot=$kept"
    answers 'error TT3002'
    dotnet_test "-p:TestTraceRecord=$kept"
    answers 'succeeded: 2'
    logs TT1402

    cmp "$baseline" "$kept"
    holds "$scratch/disk" baseline.json filler
    is_whole "$kept"
}

case_a_full_disk_leaves_the_baseline() {
    keeps_baseline full
}

case_a_read_only_folder_leaves_the_baseline() {
    keeps_baseline read_only
}

keeps_store_and_history() {
    store_first_commit
    exits 0 "${run_tests[@]}"
    cp -R .testtrace "$scratch/earlier"
    spoil .testtrace "$1"

    exits 1 testtrace snapshot "${project[@]}" -o HEAD
    logs TT3002
    exits 0 testtrace analyze "${project[@]}" --since HEAD~1
    selected Shop.PriceTests.Net
    exits 0 "${run_tests[@]}"
    answers '2 passed'
    logs TT1302
    dotnet_test -p:TestTraceSince=last-run
    answers 'succeeded: 2'

    diff -r --exclude=filler --exclude=last-run "$scratch/earlier" .testtrace
}

case_a_full_disk_leaves_the_store_and_the_history() {
    keeps_store_and_history full
}

case_a_read_only_folder_leaves_the_store_and_the_history() {
    keeps_store_and_history read_only
}

# The recorder's counts are in a mapped file there, and a page that the disk cannot hold would end the tests.
case_temporary_files_that_do_not_fit_leave_the_tests_running() {
    local pages kept=$scratch/recorded.json
    cp "$baseline" "$kept"
    mkdir "$scratch/tmp"
    mount -t tmpfs none "$scratch/tmp"
    echo "$scratch/tmp" >>"$scratch/mounts"
    for pages in {1..20}; do
        mount -o "remount,nr_blocks=$pages" "$scratch/tmp"
        if TMPDIR=$scratch/tmp testtrace record "${project[@]}" -o "$kept" >"$scratch/log" 2>&1; then
            is_current "$kept"
            return
        fi
        grep 'error: TT3.*No space left' "$scratch/log" || fail "With $pages pages: $(<"$scratch/log")"
        cmp "$baseline" "$kept"
    done
    fail "It never fits."
}
