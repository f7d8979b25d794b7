# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables.
# The properties of the package, and what it does when it cannot select.

test_missing_or_damaged_baseline_runs_everything() {
    BASELINE=missing.json selects vstest/NUnit -warnaserror
    ran "${everything[@]}"
    says 'running all tests, TT1001'
    head -c 500 baseline.json >"$scratch/cut.json"
    BASELINE=$scratch/cut.json selects vstest/NUnit
    ran "${everything[@]}"
    says 'running all tests, TT1002'
}

test_unknown_adapter_runs_everything() {
    copy_checkout vstest/NUnit
    cp vstest/NUnit/bin/Debug/net10.0/{Shop,Other.TestAdapter}.dll
    selects vstest/NUnit
    ran "${everything[@]}"
    says 'running all tests, TT1006'
}

test_switched_off() {
    selects vstest/NUnit -p:TestTraceEnabled=false
    ran "${everything[@]}"
    never_says TestTrace:
}

test_always_run() {
    BASELINE=current.json selects vstest/NUnit '-p:TestTraceAlwaysRun=*.A.*%3BShop.Tests.B.One'
    ran air.A.One road.A.Two road.B.One
}

test_snapshot_onto_the_baseline_is_refused() {
    cp baseline.json "$scratch/same.json"
    STATUS=1 BASELINE=$scratch/same.json selects vstest/NUnit "-p:TestTraceSnapshot=$scratch/./same.json"
    says TT3001
    cmp baseline.json "$scratch/same.json"
}

test_snapshot_that_cannot_be_written_fails() {
    exits 1 dotnet test vstest/NUnit --no-build "-p:TestTraceSnapshot=$scratch"
    says TT3002
}

test_report_and_output_properties() {
    exits 0 dotnet msbuild vstest/NUnit -t:TestTraceSelect -p:TestTraceBaseline=baseline.json \
        "-p:TestTraceReportDirectory=$scratch/reports" -getProperty:TestTracePartialRun,TestTraceSelectedCount,TestTraceTotalCount
    says '"TestTracePartialRun": "true"'
    says '"TestTraceSelectedCount": "8"'
    says '"TestTraceTotalCount": "19"'
    grep -q '"Shop.Tests.A.One"' "$scratch"/reports/NUnit.net10.0.*.json
}

test_nothing_is_added_to_the_output() {
    [[ -z $(find . -ipath '*/bin/*testtrace*') ]]
}

test_library_that_will_not_load_runs_everything() {
    cp -R "$NUGET_PACKAGES"/testtrace.msbuild/*/build "$scratch/broken"
    find "$scratch/broken" -name '*.so' -exec truncate --size 0 {} +
    # Of two declarations of a task, the first holds.
    echo "<Project><UsingTask TaskName='TestTrace.MSBuild.RunTestTrace' AssemblyFile='broken/TestTrace.Task.dll' /></Project>" \
        >"$scratch/broken.props"
    selects vstest/NUnit "-p:CustomBeforeMicrosoftCommonProps=$scratch/broken.props"
    ran "${everything[@]}"
    says 'TestTrace: NUnit (net10.0): running all tests, TT1005'
    [[ $(grep -c -i testtrace <<<"$output") == 1 ]]
}

test_library_needs_only_the_c_library() {
    library=$(find "$NUGET_PACKAGES/testtrace.msbuild" -name 'libtesttrace-[0-9]*.so')
    [[ -z $(readelf --dynamic "$library" "${library%/*}/libtesttrace-recorder.so" | awk '/NEEDED/ && !/libc\.so|libm\.so|ld-linux/') ]]
    [[ $(nm --dynamic --defined-only --format=just-symbols "$library" | xargs) == 'testtrace_close testtrace_execute testtrace_open testtrace_version' ]]
}
