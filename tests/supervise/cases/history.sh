# shellcheck shell=bash disable=SC2154 # The harness sets the variables.

case_a_regression_has_its_changes_and_a_flaky_test_has_none() {
    check_out
    exits 0 test
    exits 0 snapshot --solution Shop.slnx -c Debug -o HEAD
    exits 0 test --since main
    never_says building
    sed -i 's/=> 10/=> 11/; s/=> 2/=> 3/' Price.cs
    exits 1 test --since main
    ran Cart.Add
    exits 0 regressions
    says Broken 'Shop.Cart.Add: passed, now failed' 'Shop.Price.Net* changed' 'Shop.Price.Tax* changed'

    SCRIPT=Stock.Take=fail exits 1 test --no-build
    says Flaky 'Shop.Stock.Take: passed, now failed'
    never_says Broken
    exits 1 test --no-build --failed
    ran Cart.Add Stock.Take
    exits 0 test --no-build --hung
    ran

    exits 0 stats
    says 'The last 6 of 6 runs' '█*5 passed*2 failed' 'Slowest tests' 'Shop.Stock.Take (2 times)'
    exits 0 stats Cart
    says 'No run is recorded' 'There are runs with no filter'
    [[ $(git status --porcelain) == ' M Price.cs' ]] || fail "The history shows in git."
    exits 0 clear
    exits 0 stats
    says 'No run is recorded'
}

case_runs_at_the_same_time_both_count() {
    use vstest-Mstest
    forget_steps
    testtrace test "$assembly" --trx one.trx &
    testtrace test "$assembly"
    wait $!
    exits 0 stats
    [[ $(grep -c '7 passed' <<<"$answer") == 2 ]] || fail "A run is missing."
}
