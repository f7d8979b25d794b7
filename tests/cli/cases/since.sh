# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables.
# --since, against real repositories. The checkout's index holds the code from before the edit.

commit() {
    git -c user.name=test -c user.email=test@example.com commit --quiet --allow-empty --message "${1:-step}"
}

# Makes the branch main of the earlier code, with the baseline in the store, and leaves the edit uncommitted.
store_main() {
    git checkout --quiet -b main
    commit
    mkdir -p "$scratch/store/baselines/linux-x64"
    cp "$baseline" "$scratch/store/baselines/linux-x64/$(git rev-parse HEAD).json"
    since=(testtrace analyze --solution All.slnx --store "$scratch/store" --since)
}

case_the_merge_base_counts_and_not_the_tip() {
    store_main
    git branch work
    commit later
    git checkout --quiet work
    exits 0 "${since[@]}" main
    selected "${edited_tests[@]}"
    logs "since $(git rev-parse --short=10 work)"
}

case_an_ancestor_serves_within_the_age() {
    store_main
    commit
    commit
    exits 0 "${since[@]}" main --max-age 2
    selected "${edited_tests[@]}"
    logs '(2 before the merge base)'
    exits 0 testtrace analyze --current "$shop_output" --store "$scratch/store" --since main --max-age 1
    everything TT1001
}

case_a_missing_ref_and_a_shallow_clone_name_their_cure() {
    store_main
    git remote add origin "file://$PWD"
    exits 0 "${since[@]}" origin/next
    everything TT1101
    logs 'git fetch origin next:refs/remotes/origin/next'

    git checkout --quiet -b work
    commit later
    git clone --quiet --depth 1 --no-single-branch "file://$PWD" "$scratch/shallow"
    mkdir -p "$scratch/shallow/$shop_output"
    cp -R "$shop_output/." "$scratch/shallow/$shop_output"
    exits 0 testtrace analyze --current "$scratch/shallow/$shop_output" --since origin/main
    everything TT1101
    logs 'git fetch --unshallow'
}

case_a_base_that_does_not_build_means_a_full_run() {
    export XDG_CACHE_HOME=$scratch/cache
    cp All.slnx "$scratch"
    echo '<Solution><Project Path="Lost.csproj" /></Solution>' >All.slnx
    git add All.slnx
    commit
    cp "$scratch/All.slnx" .
    exits 0 testtrace analyze --solution All.slnx --since HEAD
    everything TT1102
    logs 'Lost.csproj'
    [[ $(git worktree list | wc -l) == 1 ]]
}

case_a_linked_worktree_builds_its_base_with_submodules() {
    export XDG_CACHE_HOME=$scratch/cache
    cp Shop/Price.cs "$scratch"
    git checkout --quiet Shop
    git rm --quiet -r --cached Shop
    git clone --quiet --no-checkout . "$scratch/library"
    cp Shop/*.cs Shop/*.csproj .gitignore "$scratch/library"
    (cd "$scratch/library" && git add . && commit)
    rm -r Shop
    git -c protocol.file.allow=always submodule --quiet add "$scratch/library" Shop
    commit
    git worktree add --quiet "$scratch/linked"
    cd "$scratch/linked" || exit
    git -c protocol.file.allow=always submodule --quiet update --init
    cp "$scratch/Price.cs" Shop
    compile Shop.Tests
    exits 0 testtrace analyze --project Shop.Tests/Shop.Tests.csproj --since HEAD
    selected Shop.PriceTests.Net
    [[ $(git worktree list | wc -l) == 2 && $(git -C Shop worktree list | wc -l) == 1 ]]
}

case_only_a_clean_checkout_is_stored_and_the_store_is_pruned() {
    commit
    exits 1 testtrace snapshot --solution All.slnx -o HEAD
    logs 'Reports/Totals.cs is not committed'
    git add .
    commit
    touch -d yesterday .testtrace/baselines/linux-x64/{1..120}.json
    exits 0 testtrace snapshot --solution All.slnx -o HEAD
    exits 3 testtrace analyze --solution All.slnx --since HEAD
    [[ $(find .testtrace -name '*.json' | wc -l) == 100 && -z $(git status --porcelain) ]]
}

case_a_report_names_code_that_no_test_reaches() {
    sed -i 's/^}$/    public static int Unused() => 1;\n}/' Shop/Price.cs
    compile Shop.Tests --no-restore
    testtrace analyze "${against_baseline[@]}" >"$scratch/report.json"
    exits 0 testtrace report "$scratch/report.json" --format json
    [[ $(jq -c .unreached <<<"$answer") == '["Shop.Price.Unused"]' ]]
}

case_shards_cover_the_tests_and_a_report_notices_when_they_disagree() {
    exits 0 testtrace shards "${against_baseline[@]}" --always-run '*' --tests 3
    answer_is '{"shard":["1/3","2/3","3/3"]}'
    local number
    for number in 1 2 3; do
        testtrace analyze --solution All.slnx --shard $number/3 >"$scratch/$number.json"
    done
    answer=$(jq -s '{selectedTests: map(.selectedTests) | add}' "$scratch"/[123].json)
    selected "${shop_tests[@]}" "${reports_tests[@]}"
    testtrace analyze "${against_baseline[@]}" --shard 3/3 >"$scratch/3.json" || true
    exits 1 testtrace report "$scratch"/[123].json
    logs TT3103
    exits 1 testtrace analyze --solution All.slnx --shard 0/3
    logs 'it must be like 2/8'
}
