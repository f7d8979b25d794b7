# shellcheck shell=bash disable=SC2154,SC2034 # run.sh sets here, work and scratch, and the cases use the rest.
# The words in which the cases are written.

baseline=$work/baseline.json
against_baseline=(--solution All.slnx --manifest "$baseline")
shop_output=Shop.Tests/bin/Release/net10.0
shop_tests=(Shop.PriceTests.{Doubled,Floor,Later,Line,Net})
reports_tests=(Reports.TotalsTests.{Larger,Sum})
edited_tests=(Reports.TotalsTests.Sum Shop.PriceTests.Net)

# verdict NAME COMMAND... The command runs in the background, because a condition would switch `set -e` off.
verdict() {
    "${@:2}" >"$work/log" 2>&1 &
    if wait $!; then
        echo "PASS ${here##*/}/$1"
    else
        echo "FAIL ${here##*/}/$1"
        tail -n 30 "$work/log" | cut -c 1-300 | sed 's/^/    /'
    fi
}

# run_cases PATTERN passes each function `case_NAME` in cases/ to the suite's `run_case`.
run_cases() {
    local file cases name title
    for file in "$here"/cases/*.sh; do
        # shellcheck source=/dev/null
        source "$file"
        mapfile -t cases < <(sed -n 's/^case_\(.*\)() {$/\1/p' "$file")
        for name in "${cases[@]}"; do
            title=$(basename "$file" .sh)/${name//_/ }
            # shellcheck disable=SC2053 # A pattern is meant.
            [[ $title != $1 ]] || verdict "$title" run_case "case_$name"
        done
    done
}

fail() {
    echo "$*"
    return 1
}

compile() {
    dotnet build --configuration Release --verbosity quiet -maxcpucount:1 "$@"
}

# exits STATUS COMMAND... keeps the two streams in $answer and $log.
exits() {
    local status=0
    echo "\$ ${*:2}"
    answer=$("${@:2}" 2>"$scratch/log") || status=$?
    log=$(<"$scratch/log")
    printf '%s\n%s\n' "${answer:0:1500}" "$log"
    ((status == $1)) || fail "The status is $status, not $1."
}

answers() {
    [[ $answer == *"$1"* ]] || fail "The answer lacks: $1"
}

answer_is() {
    [[ $answer == "$1" ]] || fail "The answer is not: $1"
}

logs() {
    [[ $log == *"$1"* ]] || fail "The log lacks: $1"
}

# selected TEST... expects a JSON answer with exactly these tests.
selected() {
    local actual
    actual=$(jq -r 'if .runEverything then "everything" else .selectedTests[] end' <<<"$answer" | sort)
    [[ $actual == "$(printf '%s\n' "$@" | sort)" ]] || fail "It selected ${actual//$'\n'/ }, not $*"
}

# everything CODE expects a JSON answer that runs all tests for this reason.
everything() {
    [[ $(jq -r '"\(.runEverything) \(.code)"' <<<"$answer") == "true $1" ]] || fail "It is no full run with $1."
}

# passed TEST... expects exactly these tests in the output of a runner.
passed() {
    local actual
    actual=$(sed -n 's/^ *Passed \([^ (]*\).*/\1/p' <<<"$answer" | sed 's/.*\.//' | sort)
    [[ $actual == "$(printf '%s\n' "$@" | sort)" ]] || fail "These ran: $actual"
}
