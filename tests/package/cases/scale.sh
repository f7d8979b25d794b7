# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables.
# 10,000 tests of which every other one is selected, once for each kind of filter.

# half_of_10000 PROJECT ATTRIBUTE
half_of_10000() {
    own_checkout
    {
        echo 'namespace Shop.Tests;'
        for class in {1..100}; do
            echo "[Suite] public class C$class {"
            for method in {Air,Road}{1..50}; do
                echo "[$2] public void $method() => Mark.Ran(\"$class.$method\", 0);"
            done
            echo '}'
        done
    } >Shared/Names.cs
    cd "$(dirname "$1")" || exit
    exits 0 dotnet build "$(basename "$1")" -p:TestTraceSnapshot=baseline.json
    BASELINE=baseline.json selects "$(basename "$1")" '-p:TestTraceAlwaysRun=Shop.Tests.C*.Air*'
    ran {1..100}.Air{1..50}
}

test_vstest_filter() {
    half_of_10000 vstest/MSTest Check
}

test_nunit_where() {
    half_of_10000 vstest/NUnit Check
}

test_xunit_queries() {
    half_of_10000 platform/Xunit4 Check
}

test_tunit_hook() {
    half_of_10000 platform/TUnit Test
}
