# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables.
# Microsoft.Testing.Platform behind the VSTest target.
export TestingPlatformDotnetTestSupport=true

test_xunit() {
    selects vstest/Xunit3
    ran "${air[@]}" twin.Cased
    says 'TestTrace: Xunit3 (net10.0): running 9 of 19 tests'
}

test_nothing_to_run_succeeds() {
    BASELINE=current.json selects vstest/Xunit3 -- --ignore-exit-code 2 --filter-query '/*/*/A/*'
    ran
}

test_arguments() {
    selects vstest/Xunit3 '-p:TestingPlatformCommandLineArguments=--filter-class Shop.Tests.A' -- --filter-class Shop.Tests.B
    ran air.A.One air.B.Two
}

test_vstest_project_beside_the_setting() {
    selects vstest/Xunit2
    ran "${air[@]}" twin.Cased
}
