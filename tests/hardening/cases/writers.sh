# shellcheck shell=bash disable=SC2154 # The harness sets the variables.
# Sixteen processes that write to one place at once.

writers=({1..16})

# at_once COMMAND... runs it for each writer, with `{}` replaced by its number. All must succeed.
at_once() {
    printf '%s\n' "${writers[@]}" | xargs -P "${#writers[@]}" -I '{}' "$@"
}

# Gives each writer a project of its own that builds the same tests, and so a section of its own.
clone_projects() {
    local one
    for one in "${writers[@]}"; do
        mkdir -p "P$one/obj"
        cp -Rl Tests/bin "P$one"
        cp Tests/obj/Tests.csproj.nuget.g.props "P$one/obj/P$one.csproj.nuget.g.props"
        sed 's|<OutputType>|<AssemblyName>Tests</AssemblyName>&|' Tests/Tests.csproj >"P$one/P$one.csproj"
    done
    commit
}

has_every_section() {
    local one
    for one in "${writers[@]}"; do
        exits 3 testtrace analyze --project "P$one/P$one.csproj" "$@"
    done
}

case_snapshots_that_replace_a_file_leave_a_whole_one() {
    at_once testtrace snapshot "${project[@]}" -o "$scratch/disk/baseline.json"
    holds "$scratch/disk" baseline.json
    is_current "$scratch/disk/baseline.json"
}

case_snapshots_in_the_store_keep_every_section() {
    clone_projects
    at_once testtrace snapshot --project 'P{}/P{}.csproj' -o HEAD
    holds .testtrace .gitignore .gitignore "$(git rev-parse HEAD).json"
    has_every_section --since HEAD
}

case_recordings_keep_every_section() {
    clone_projects
    at_once testtrace record --project 'P{}/P{}.csproj' -o "$scratch/disk/baseline.json"
    holds "$scratch/disk" baseline.json
    has_every_section --manifest "$scratch/disk/baseline.json"
}

case_merges_into_one_of_their_inputs_keep_every_section() {
    clone_projects
    at_once testtrace snapshot --project 'P{}/P{}.csproj' -o "$scratch/{}.json"
    cp "$baseline" "$scratch/all.json"
    at_once testtrace merge "$scratch/all.json" "$scratch/{}.json" -o "$scratch/all.json"
    has_every_section --manifest "$scratch/all.json"
}

case_runs_each_have_their_place_in_the_history() {
    at_once "${run_tests[@]}" --quiet
    holds .testtrace/history builds.json 000000{01..16}.run
    (($(cat .testtrace/history/*/*.run | grep -c $'^test\t.*\tpassed\t') == 32)) || fail "A result is missing."
    (($(cat .testtrace/history/*/*.run | grep -c '^end') == 16)) || fail "A run has no end."
    exits 0 testtrace stats
}
