# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables.
# Microsoft.Testing.Platform, chosen in global.json.
cd platform || exit

test_xunit() {
    selects Xunit4
    ran "${air[@]}" twin.Cased
    says 'TestTrace: Xunit4 (net10.0): running 9 of 19 tests, 1 method changed'
}

test_fsharp_names() {
    selects FSharpApp
    ran air.spoken
}

test_nunit() {
    selects NUnitApp
    ran "${air[@]}"
}

test_mstest_sdk() {
    selects MSTestApp
    ran "${air[@]}" twin.Cased
}

test_tunit() {
    selects TUnit
    ran "${air[@]}" prerequisite
}

test_failure_fails_the_run() {
    FAILING_TEST=air.A.One STATUS=2 selects NUnitApp
    ran "${air[@]}"
}

test_solution_with_nothing_to_run_succeeds() {
    exits 0 dotnet test --solution Mixed.slnx --no-build -p:TestTraceBaseline=../current.json
    ran
    says 'TestTrace: TUnit (net10.0): running 0 of'
}

test_filter_and_settings() {
    selects MSTestApp --filter 'Name=One' --settings \
        "$(settings '<RunConfiguration><TestCaseFilter>ClassName=Shop.Tests.A|ClassName=Shop.Tests.B</TestCaseFilter></RunConfiguration>')"
    ran air.A.One
    selects NUnitApp "--settings=$(settings '<NUnit><Where>class==Shop.Tests.A or class==Shop.Tests.B</Where></NUnit>')"
    ran air.A.One air.B.Two
}

test_options_in_testconfig() {
    echo '{ /* comment */ "commandLineOptions": { "treenode-filter": "/*/*/A/*" } }' >"$scratch/testconfig.json"
    selects TUnit --config-file "$scratch/testconfig.json"
    ran air.A.One
}

test_xunit_filters() {
    selects Xunit4 --filter-class Shop.Tests.A Shop.Tests.B --filter-not-method Shop.Tests.B.Two
    ran air.A.One
    selects Xunit4 --filter 'FullyQualifiedName~.A.|FullyQualifiedName~.B.'
    ran air.A.One air.B.Two
    selects Xunit4 --filter-query '/*/*/A/*'
    ran air.A.One road.A.Two
    says 'running all tests, TT1008'
}

test_tree_filters() {
    selects TUnit --treenode-filter '/*/*/(A)|(B)/*'
    ran air.A.One air.B.Two
    selects TUnit --treenode-filter '/**[Category=Fast]'
    ran air.Renamed prerequisite
}

test_ignored_exit_codes_add_up() {
    FAILING_TEST=air.A.One selects MSTestApp --ignore-exit-code 2
    ran "${air[@]}" twin.Cased
    selects MSTestApp --ignore-exit-code 2 --filter FullyQualifiedName=Shop.Tests.A.Two
    ran
    TESTINGPLATFORM_EXITCODE_IGNORE=2 BASELINE=../current.json selects MSTestApp
    ran
}

test_dotnet_run_is_left_alone() {
    TestTraceBaseline=$checkout/baseline.json exits 0 dotnet run --project TUnit --no-build
    ran "${everything[@]}" prerequisite
    never_says TestTrace:
}

test_mistake_is_shown() {
    STATUS=1 selects MSTestApp -p:TestTraceEnabled=maybe
    says "TT3001: TestTraceEnabled is 'maybe'"
}
