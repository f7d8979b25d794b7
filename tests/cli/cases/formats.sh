# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables.
# What `analyze` and `explain` print, and what runners make of it.

verbose=(--logger:'console;verbosity=normal')

case_json_names_changes_and_tests() {
    exits 0 testtrace analyze "${against_baseline[@]}"
    selected "${edited_tests[@]}"
    logs "running 2 of 7 tests, 2 methods changed"
    jq -e '.frontEnd == "manifest" and .totalCount == 7 and .assemblies.changed == ["Reports", "Shop"]
        and (.changedMethods | map(.fqn) == ["Reports.Totals.Sum", "Shop.Price.Net"])
        and (.selection[0] | .parameterized and .className == "TotalsTests" and (.chain[0] | contains("Totals.Sum")))
        and (.filters | map(.testCount) == [1, 1])' <<<"$answer"
}

case_a_filter_runs_the_selection_across_a_solution() {
    exits 0 testtrace analyze "${against_baseline[@]}" --format filter
    cd "$work/checkout" || return
    exits 0 dotnet test All.slnx --configuration Release --no-build --filter "$answer" "${verbose[@]}"
    passed Net Sum
}

case_filter_lines_feed_a_loop() {
    exits 0 testtrace analyze "${against_baseline[@]}" --format filter-lines --test-framework xunit
    IFS=$'\t' read -r dll dialect filter <<<"$answer"
    [[ $dialect == VsTest ]]
    exits 0 dotnet vstest "$dll" "--TestCaseFilter:$filter" "${verbose[@]}"
    passed Net
}

case_runsettings_select_and_are_no_input_to_the_next_run() {
    exits 0 testtrace analyze "${against_baseline[@]}" --format runsettings --output-dir settings
    exits 0 testtrace analyze "${against_baseline[@]}" --format runsettings --output-dir settings
    answer_is "$PWD/settings/Reports.Tests.runsettings"$'\n'"$PWD/settings/Shop.Tests.runsettings"
    exits 0 dotnet vstest Reports.Tests/bin/Release/net10.0/Reports.Tests.dll \
        --Settings:settings/Reports.Tests.runsettings "${verbose[@]}"
    passed Sum
}

case_nothing_to_run_exits_3_in_every_format() {
    exits 0 testtrace snapshot --solution All.slnx -o now.json
    for format in filter filter-lines runsettings; do
        exits 3 testtrace analyze --solution All.slnx --manifest now.json --format "$format"
        answer_is ""
    done
    exits 3 testtrace analyze --solution All.slnx --manifest now.json
    selected
}

case_a_missing_baseline_runs_everything_in_every_format() {
    local missing=(testtrace analyze --solution All.slnx --manifest absent.json)
    exits 0 "${missing[@]}"
    everything TT1001
    exits 0 "${missing[@]}" --format filter
    answer_is ""
    exits 0 "${missing[@]}" --format filter-lines --assembly shop.tests.dll
    answer_is "$PWD/$shop_output/Shop.Tests.dll"$'\tVsTest\t'
    exits 0 "${missing[@]}" --format runsettings
    answer_is RUN_EVERYTHING
}

case_a_filter_over_the_limit_is_empty() {
    exits 0 testtrace analyze "${against_baseline[@]}" --format filter --max-filter-clauses 1
    answer_is ""
}

case_tests_can_be_pinned_and_narrowed() {
    exits 0 testtrace analyze "${against_baseline[@]}" --always-run '*.Floor' '*Absent*' --assembly Shop.Tests
    selected Shop.PriceTests.{Floor,Net}
    logs "*Absent* matches no test"
    exits 0 testtrace analyze "${against_baseline[@]}" --test-framework NUnit
    selected Reports.TotalsTests.Sum
    exits 0 testtrace analyze "${against_baseline[@]}" --test-framework mstest
    everything TT1007
}

case_declared_inputs_select_their_tests() {
    local inputs=(--solution All.slnx --input-file ../all.txt --input-file-for '*.Line' ../data)
    mkdir ../data
    touch ../all.txt
    exits 0 testtrace snapshot "${inputs[@]}" -o ../now.json
    touch ../data/new.txt
    exits 0 testtrace analyze "${inputs[@]}" --manifest ../now.json
    selected Shop.PriceTests.Line
    echo edited >../all.txt
    exits 0 testtrace analyze "${inputs[@]}" --manifest ../now.json
    selected "${shop_tests[@]}" "${reports_tests[@]}"
}

case_explain_gives_the_chain_with_lines() {
    cd "$work/checkout" || return
    exits 0 testtrace explain PriceTests.Net "${against_baseline[@]}"
    answers "Shop.Tests/PriceTests.cs:8"
    answers "-> Shop.Price.Net(int)  Shop/Price.cs:12"
    exits 0 testtrace explain Floor "${against_baseline[@]}"
    answers "does not run"
    exits 1 testtrace explain PriceTests.Flor "${against_baseline[@]}"
    logs "did you mean PriceTests.Floor?"
    exits 0 testtrace analyze "${against_baseline[@]}" --explain
    answers /elsewhere/Reports/Totals.cs:5
}
