# shellcheck shell=bash disable=SC2154 # The harness sets the variables.

each_the_filter_of_the_runner_holds_in_every_process() {
    local filter=(--filter 'FullyQualifiedName~Stock')
    [[ $runner != *Xunit4 ]] || filter=(--filter-class Shop.Stock)
    [[ $runner != *Tunit ]] || filter=(--treenode-filter '/*/*/Stock/*')
    exits 0 test "$assembly" -p 2 -- "${filter[@]}"
    ran "${stock[@]}"
    [[ $(find "$RAN" -type f | wc -l) == 2 ]] || fail "They did not run in two processes."
}

case_a_where_of_NUnit_holds_after_a_crash() {
    use vstest-Nunit
    SCRIPT=Stock.Add=overflow exits 1 test "$assembly" -- -- 'NUnit.Where=class==Shop.Stock'
    says '  STACK OVERFLOW Shop.Stock.Add' '1 passed'
    never_says 'NOT RUN'
    ran "${stock[@]}"
}

case_list_prints_what_a_filter_matches_and_runs_nothing() {
    use platform-Tunit
    exits 0 list 'Class=Cart;count' "$assembly"
    [[ $(grep -v '^TestTrace' <<<"$answer") == "$(printf 'Shop.Cart.Count(%s)\n' 1 2 3)" ]] || fail "The list is wrong."
    ran
}

case_an_explicit_test_runs_only_when_it_alone_is_asked_for() {
    use platform-Nunit
    exits 0 test Wipe "$assembly"
    ran Stock.Wipe
}

case_mistakes_are_named() {
    exits 1 test Nothing "$assembly"
    says TT3303
    exits 1 test "$assembly" -- --filter '((a'
    says TT3305
    exits 1 test "$assembly" -t soon
    says "TT3001*--timeout*'soon'"
    exits 1 test Category=Fast "$assembly"
    says 'TT3001*-- --filter'
    exits 1 test "$assembly" -- --fitler a
    says 'TT3001*--fitler'
    exits 1 test "$assembly" --failed -- --filter Other
    says 'TT3001*no run with this filter'
    exits 1 test
    says 'TT3001*no project or solution'
}

case_the_settings_of_a_project_apply() {
    check_out
    sed -i 's|<DefineConstants>|<RunSettingsFilePath>my.runsettings</RunSettingsFilePath>&|' vstest/Xunit2/*.csproj
    echo '<RunSettings><RunConfiguration><TestCaseFilter>FullyQualifiedName~Stock</TestCaseFilter>
        <EnvironmentVariables><SCRIPT>Stock.Add=fail</SCRIPT></EnvironmentVariables></RunConfiguration></RunSettings>' \
        >vstest/Xunit2/my.runsettings
    exits 0 test --dry-run
    says 'dotnet build*Shop.slnx'
    [[ ! -e vstest/Xunit2/bin ]] || fail "The dry run has built."
    exits 1 test vstest/Xunit2 -- --logger 'trx;LogFileName=mine.trx'
    says '  FAILED Shop.Stock.Add'
    ran "${stock[@]}"
    grep -qF '&lt;wrong&gt; &amp; ' TestResults/mine.trx
}
