# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables.
# The command as the package holds it for a platform with no recorder. tests/platforms runs the real ones.

case_without_a_recorder_a_run_has_no_traces_and_no_test_is_lost() {
    cp "$build/testtrace" "$scratch"
    exits 0 "$scratch/testtrace" record --input "$work/earlier" -o ../run.json
    logs 'TT1401: there is no recorder for '
    exits 0 testtrace analyze --current "$shop_output" --manifest ../run.json
    selected Shop.PriceTests.Net
}
