# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables.
# The user's own options under VSTest.

test_filter() {
    selects vstest/Xunit2 --filter 'FullyQualifiedName~.A.|FullyQualifiedName~.B.'
    ran air.A.One air.B.Two
    selects vstest/NUnit --filter 'FullyQualifiedName~.A.|FullyQualifiedName~.B.'
    ran air.A.One air.B.Two
}

test_settings_keep_their_filter_and_relative_paths() {
    selects vstest/MSTest --logger trx --settings "$(settings '<RunConfiguration>
        <TestCaseFilter>ClassName=Shop.Tests.A|ClassName=Shop.Tests.B</TestCaseFilter>
        <ResultsDirectory>results</ResultsDirectory></RunConfiguration>')"
    ran air.A.One air.B.Two
    ls "$scratch"/results/*.trx
}

test_filter_that_matches_no_affected_test_succeeds() {
    selects vstest/Xunit2 --filter FullyQualifiedName=Shop.Tests.A.Two \
        "-p:RunSettingsFilePath=$(settings '<RunConfiguration><TreatNoTestsAsError>true</TreatNoTestsAsError></RunConfiguration>')"
    ran
}

test_nunit_where() {
    selects vstest/NUnit --settings "$(settings '<NUnit><Where>class==Shop.Tests.A or class==Shop.Tests.B</Where></NUnit>')"
    ran air.A.One air.B.Two
    selects vstest/NUnit -- 'NUnit.Where=class == Shop.Tests.A or class == Shop.Tests.B' \
        'TestRunParameters.Parameter(name="list", value="a, b")' "NUnit.TestOutputXml=$scratch/xml"
    ran air.A.One air.B.Two
    grep -q 'a, b' "$scratch"/xml/*.xml
}

test_damaged_settings_are_left_for_the_runner_to_refuse() {
    STATUS=1 selects vstest/Xunit2 --settings "$(settings '<RunConfiguration>')"
    ran
    says 'running all tests, TT1008'
}

# NUnit reports an inherited test under the class that declares it. Generic and renamed fixtures always run.
test_the_supervisor_selects_inherited_nunit_tests() {
    local options=(--no-build --manifest "$checkout/baseline.json" -- --results-directory "$scratch")
    exits 0 "$root/build/testtrace" test vstest/NUnit "${options[@]}"
    ran "${air[@]}" road.Generic road.Renamed

    # Here a name with a blank cannot be asked for.
    cd platform || exit
    exits 0 "$root/build/testtrace" test Inherited NUnitApp "${options[@]}"
    ran air.Inherited
    exits 0 "$root/build/testtrace" test NUnitApp "${options[@]}"
    ran "${everything[@]}"
}
