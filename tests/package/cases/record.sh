# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables.
# Runs whose results TestTrace hears: recordings, shadow mode and last-run. What traces hold is in tests/record.

# records PROJECT [TEST...] expects traces, and then a selection of the test that was made to fail and of those given.
records() {
    local project=("$1") failure=1
    [[ ! -f global.json ]] || { project=(--project "$1") && failure=2; }
    FAILING_TEST=road.Row2 exits $failure dotnet test "${project[@]}" --no-build "-p:TestTraceRecord=$scratch/run.json"
    says "with a trace; $# failed or did not run"
    never_says ' 0 with a trace'
    local answer
    answer=$("$root/build/testtrace" analyze --project "$1"/*.*proj -c Debug --manifest "$scratch/run.json" | jq -r '.selectedTests[]')
    [[ $answer == "$(printf 'Shop.Tests.%s\n' "${@:2}" Rows.Road)" ]] || fail "It selects $answer"
}

test_xunit_v2() {
    records vstest/Xunit2
}

test_xunit_v3() {
    records vstest/Xunit3
}

test_nunit() {
    records vstest/NUnit
}

test_mstest() {
    records vstest/MSTest
}

test_xunit_on_the_platform() {
    cd platform || exit
    records Xunit4
}

test_nunit_on_the_platform() {
    cd platform || exit
    records NUnitApp Renamed.Air Renamed.Road
}

test_mstest_on_the_platform() {
    cd platform || exit
    records MSTestApp
}

test_tunit() {
    cd platform || exit
    records TUnit
}

test_another_profiler_is_reported() {
    exits 0 dotnet test vstest/MSTest --no-build "-p:TestTraceRecord=$scratch/run.json" --collect 'Code Coverage' \
        --results-directory "$scratch/results"
    says ' 0 with a trace, TT1401'
}

test_shadow_mode_names_a_failure_that_selection_would_miss() {
    FAILING_TEST=road.A.Two STATUS=1 selects vstest/NUnit -p:TestTraceShadow=true "-p:TestTraceReportDirectory=$scratch/reports"
    ran "${everything[@]}"
    says '1 of them FAILED: Shop.Tests.A.Two'
    exits 0 "$root/build/testtrace" report "$scratch/reports" --format markdown
    says '### Left out, but failed'
    says '```mermaid'
}

test_shards_run_each_selected_test_once() {
    local all=() shard
    for shard in 1/2 2/2; do
        selects vstest/NUnit -p:TestTraceShard=$shard "-p:TestTraceReportDirectory=$scratch/reports"
        [[ -n $(ls "$marks") ]] || fail "Shard $shard is empty."
        all+=("$marks"/*)
    done
    [[ $(printf '%s\n' "${all[@]##*/}" | sort) == "$(printf '%s\n' "${air[@]}" | sort)" ]] || fail "These ran: ${all[*]##*/}"
    exits 0 "$root/build/testtrace" report "$scratch/reports"
    says 'Selected 8 of'
}

test_last_run() {
    own_checkout
    git init --quiet
    local run=(dotnet test vstest/Xunit2 -p:TestTraceSince=last-run -p:TestTraceRecord=last-run)
    FAILING_TEST=air.A.One exits 1 "${run[@]}" --filter 'FullyQualifiedName!~TwoMore'
    says 'TT1001: this is the first run'
    exits 0 "${run[@]}" --no-build --filter 'FullyQualifiedName!~TwoMore'
    ran air.A.One

    # Under another filter, a method with rows may have others. The recording rules the edit out for the rest.
    edit 'Sea() => 3' 'Sea() => 4'
    exits 0 "${run[@]}"
    ran road.B.TwoMore {air,road}.{Row1,Row2,Generic}
    exits 0 dotnet test vstest/Xunit2 --no-build -p:TestTraceSince=last-run
    ran
    [[ -z $(git status --porcelain .testtrace) ]]
}

test_merge_base_is_built_once_for_a_solution() {
    own_checkout
    export XDG_CACHE_HOME=$scratch/cache
    echo '<Solution><Project Path="vstest/NUnit/NUnit.csproj" /><Project Path="vstest/Xunit2/Xunit2.csproj" /></Solution>' >Two.slnx
    echo "<Project><Target Name='Count' AfterTargets='Build'><WriteLinesToFile File='$scratch/builds' Lines='\$(MSBuildProjectFullPath)' /></Target></Project>" >Directory.Build.targets
    git init --quiet --initial-branch main
    git add .
    git -c user.name=test -c user.email=test@example.com commit --quiet --message base
    edit 'Air() => 9' 'Air() => 7'
    exits 0 dotnet test Two.slnx -p:TestTraceSince=main
    ran "${air[@]}" twin.Cased
    says "1 method changed since $(git rev-parse --short=10 main)"
    [[ $(grep -c "^$XDG_CACHE_HOME.*/NUnit.csproj" "$scratch/builds") == 1 ]]
    [[ $(git worktree list | wc -l) == 1 && $(git status --porcelain) == ' M Shop/Ship.cs' ]]
}

test_steps_of_the_action() {
    own_checkout
    export RUNNER_TEMP=$scratch GITHUB_STEP_SUMMARY=$scratch/summary.md PATH=$root/build:$PATH ARGUMENTS=$'vstest/NUnit\r\n\n' BASE=main
    git init --quiet --initial-branch main
    git add .
    git -c user.name=test -c user.email=test@example.com commit --quiet --message base
    MODE=record exits 0 "$root/.github/actions/testtrace/run.sh"
    edit 'Air() => 9' 'Air() => 7'
    edit 'Sea() => 3' 'Sea() => 4'
    MODE='test' exits 0 "$root/.github/actions/testtrace/run.sh"
    ran "${air[@]}"
    sed -n '/no test reaches/,/What changed/p' "$GITHUB_STEP_SUMMARY" | grep Shop.Ship.Sea
}
