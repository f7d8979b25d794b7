# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables.
# Coverage tools. Coverlet rewrites assemblies while tests run, so it gets a copy of the checkout.

# Expects a report in which the selected tests cover Ship.Air, and nothing covers Ship.Rail.
covers_air_alone() {
    local report
    report=$(find "$scratch/results" -name '*cobertura*.xml' -print -quit)
    grep 'name="Air"' "$report" | grep -q 'line-rate="1"'
    grep 'name="Rail"' "$report" | grep -q 'line-rate="0"'
}

test_coverlet_collector() {
    copy_checkout vstest/Xunit2
    selects vstest/Xunit2 --collect 'XPlat Code Coverage' --results-directory "$scratch/results"
    ran "${air[@]}" twin.Cased
    covers_air_alone
    # What coverage leaves behind is no change.
    BASELINE=current.json selects vstest/Xunit2
    ran
}

test_microsoft_collector() {
    selects vstest/MSTest --collect 'Code Coverage;Format=cobertura' --results-directory "$scratch/results"
    ran "${air[@]}" twin.Cased
    covers_air_alone
}

test_coverlet_on_the_platform() {
    copy_checkout platform/Covered
    cd platform || exit
    BASELINE=../current.json selects Covered '-p:TestTraceAlwaysRun=*.A.One' \
        --coverlet --coverlet-output-format cobertura --results-directory "$scratch/results"
    ran air.A.One
    covers_air_alone
}

test_microsoft_on_the_platform() {
    cd platform || exit
    selects TUnit --coverage --coverage-output-format cobertura --results-directory "$scratch/results"
    ran "${air[@]}" prerequisite
    covers_air_alone
}
