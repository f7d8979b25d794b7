# shellcheck shell=bash disable=SC2154 # The harness sets the variables.

each_a_hang_an_overflow_and_an_exit_are_pinned_and_the_rest_run() {
    SCRIPT='Cart.Add=hang Cart.Count2=exit Cart.Pay=overflow Stock.Add=daemon' exits 1 test "$assembly" -t "$limit"
    says '  HUNG Shop.Cart.Add' '  STACK OVERFLOW Shop.Cart.Pay' '  EXITED Shop.Cart.Count*2)' 'last words' \
        'at Shop.Script.Descend' '4 passed,* 1 hung, 1 stack overflow, 1 exited'
    never_says PROBLEM
    ran "${cart[@]}" "${stock[@]}"
    [[ $(grep -c 'outcome="Passed"' TestResults/testtrace.trx) == 4 ]] || fail "The TRX lacks results."
    [[ $(grep -c '<error type=' TestResults/testtrace.junit.xml) == 3 ]] || fail "The JUnit file lacks errors."
}

case_a_hang_shows_its_stack() {
    SCRIPT=Stock.Take=hang exits 1 test Take "$assembly" -t 3
    says 'HUNG Shop.Stock.Take' 'at Shop.Script.Do'
}

case_signals_and_lack_of_memory_have_their_own_outcomes() {
    use vstest-Mstest
    SCRIPT='Cart.Add=kill Cart.Pay=abort Stock.Take=hoard' exits 1 test "$assembly" -- -e DOTNET_GCHeapHardLimit=10000000
    says '  CRASHED Shop.Cart.Add' 'signal 9' '  CRASHED Shop.Cart.Pay' 'gave up' '  OUT OF MEMORY Shop.Stock.Take' '4 passed'
}

case_a_crash_in_set_up_costs_two_processes_for_its_class() {
    use vstest-Mstest
    SCRIPT=Cart.new=exit exits 1 test "$assembly"
    says 'in set-up' 'NOT RUN Shop.Cart.*the set-up of its class' '2 passed,* 3 not run, 2 exited'
    ran "${stock[@]}"
}

case_a_hang_in_discovery_fails_the_run() {
    use platform-Xunit4
    SCRIPT=load=hang exits 1 test "$assembly" -t 1
    says TT3302 'discovery hung'
}

case_a_hang_in_shutdown_keeps_the_results_and_fails_the_run() {
    use platform-Mstest
    SCRIPT=Stock.Take=linger exits 1 test "$assembly" -t "$limit"
    says TT3304 'after its last test' '7 passed'
}

case_restarts_are_bounded_and_a_test_without_a_result_fails_the_run() {
    use vstest-Nunit
    SCRIPT=Cart.Add=overflow exits 1 test "$assembly" --max-restarts 0
    says 'NOT RUN Shop.Stock.Take*restarts' TT3304
}

case_a_crash_that_takes_two_tests_blames_neither_until_isolate_names_both() {
    use vstest-Nunit
    export SCRIPT='Stock.Take=abort?Cart.Count2'
    exits 1 test "$assembly"
    says TT3304 'testtrace isolate' '7 passed'
    exits 1 isolate "$assembly"
    says 'CRASHED Shop.Stock.Take: only after Shop.Cart.Count(2)'
}

case_isolate_tells_a_failure_alone_from_one_after_another_test() {
    use vstest-Nunit
    SCRIPT='Stock.Add=fail?Cart.Pay Cart.Add=fail' exits 1 isolate "$assembly"
    says 'FAILED Shop.Stock.Add: only after Shop.Cart.Pay' 'FAILED Shop.Cart.Add: also when it runs alone'
}

# stop SIGNAL starts a run that hangs, and signals it once the result of the first test is on record.
stop() {
    forget_steps
    SCRIPT='Cart.Add=daemon Stock.Add=hang' testtrace test "$assembly" -t 0 &
    until_true grep -qrs 'passed.*Cart.Pay' .testtrace/history
    until_true grep -qrs Stock.Add "$RAN"
    kill "-$1" $!
    status=0
    wait $! || status=$?
}

case_an_interrupted_run_leaves_nothing_behind_and_resumes_on_the_same_build() {
    use vstest-Nunit
    cp -R "$(dirname "$assembly")" net10.0
    assembly=net10.0/NunitTests.dll
    stop INT
    ((status == 130)) || fail "The status is $status."
    nothing_is_left

    touch net10.0/new.txt
    exits 1 test "$assembly" --resume
    says 'TT3306*the build has changed'
    rm net10.0/new.txt
    exits 0 test "$assembly" --resume
    says '7 passed'
    ran "${stock[@]}"
    exits 1 test "$assembly" --resume
    says 'TT3306*came to its end'
}

case_a_killed_run_leaves_nothing_behind() {
    use platform-Nunit
    stop KILL
    until_true nothing_is_left
    exits 0 stats
    says 'unfinished*5 passed'
}
