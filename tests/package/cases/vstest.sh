# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables.
# Selection under VSTest. Its filter ignores case, so a test whose name is the twin of a selected one runs too.

test_xunit_v2() {
    selects vstest/Xunit2
    ran "${air[@]}" twin.Cased
    says 'TestTrace: Xunit2 (net10.0): running 8 of 18 tests, 1 method changed'
}

test_xunit_v3() {
    selects vstest/Xunit3
    ran "${air[@]}" twin.Cased
}

test_nunit() {
    selects vstest/NUnit
    ran "${air[@]}"
}

test_mstest() {
    selects vstest/MSTest
    ran "${air[@]}" twin.Cased
}

test_fsharp_names() {
    selects vstest/FSharp
    ran air.spoken
    selects vstest/FSharpNUnit
    ran air.spoken
    # Beside a filter, NUnit can be given no such name, so the test runs.
    selects vstest/FSharpNUnit --filter 'Category!=Slow'
    ran air.spoken road.spoken
}

test_two_frameworks_in_one_project() {
    selects vstest/Both
    ran air.xunit air.nunit
}

test_reqnroll() {
    selects vstest/Features
    [[ -e $marks/air.scenario ]]
    BASELINE=current.json selects vstest/Features '-p:TestTraceAlwaysRun=*.Plain.*'
    ran road.plain
}

test_more_than_2000_nunit_cases() {
    selects vstest/Large
    ran air.{1..2100}
}

test_failure_fails_the_run() {
    FAILING_TEST=air.A.One STATUS=1 selects vstest/Xunit2
    ran "${air[@]}" twin.Cased
}

test_no_host_starts_when_nothing_is_affected() {
    BASELINE=current.json selects vstest/Xunit2 --diag "$scratch/diag/log.txt"
    ran
    says 'running 0 of 18 tests'
    [[ ! -e $scratch/diag ]]
}

test_solution_of_several_frameworks() {
    selects vstest/Mixed.slnx
    ran "${air[@]}" twin.Cased
    says 'TestTrace: Xunit2 ('
    says 'TestTrace: NUnit ('
    says 'TestTrace: MSTest ('
    never_says 'TestTrace: Shop ('
}

test_summary_shows_under_the_terminal_logger() {
    selects vstest/Mixed.slnx --tl:on
    says 'TestTrace: Xunit2 (net10.0): running 8 of'
    says 'TestTrace: MSTest (net10.0): running 8 of'
    BASELINE=current.json selects vstest/Xunit2 --tl:on
    says 'running 0 of 18 tests'
}

test_each_target_framework_has_its_own_selection() {
    selects vstest/Multi --framework net8.0
    ran air.older
    selects vstest/Multi --framework net10.0
    ran air.net10
    # Every framework at once, .NET Framework among them, which needs no Mono while it has nothing to run.
    BASELINE=current.json selects vstest/Multi
    says '(net8.0): running 0 of 2'
    says '(net10.0): running 0 of 2'
    says '(net472): running 0 of 2'
}

test_net_framework_is_analysed() {
    exits 0 dotnet msbuild vstest/Multi -p:TargetFramework=net472 -p:TestTraceBaseline=baseline.json \
        -t:TestTraceSelect -getProperty:TestTraceSelectedCount
    [[ $output == 1 ]]
}

# Microsoft.Build.Traversal calls the VSTest target of each project in the same way.
test_traversal() {
    cat >"$scratch/dirs.proj" <<PROJECT
<Project>
  <Target Name="VSTest">
    <MSBuild Projects="$checkout/vstest/NUnit/NUnit.csproj;$checkout/vstest/FSharp/FSharp.fsproj" Targets="VSTest" />
  </Target>
</Project>
PROJECT
    BASELINE=baseline.json selects "$scratch/dirs.proj"
    ran "${air[@]}" air.spoken
}
