# shellcheck shell=bash disable=SC2154,SC2034 # run.sh sets here, work and built, and the cases use the rest.
# The words in which the cases are written.

runners=(vstest-{Xunit2,Xunit3,Nunit,Mstest} platform-{Xunit4,Nunit,Mstest,Tunit})
cart=(Cart.Add Cart.Count{1,2,3} Cart.Pay)
stock=(Stock.Add Stock.Take)
# Long enough for a test that does nothing, even on a machine that is very busy.
limit=8

# verdict NAME COMMAND... The command runs in the background, because a condition would switch `set -e` off.
verdict() {
    local log
    log=$(mktemp "$work/log.XXXXXX")
    "${@:2}" >"$log" 2>&1 &
    if wait $!; then
        echo "PASS supervise/$1"
    else
        printf 'FAIL supervise/%s\n%s\n' "$1" "$(tail -n 60 "$log" | cut -c 1-300 | sed 's/^/    /')"
        return 1
    fi
}

# run_case FILE FUNCTION RUNNER
run_case() {
    scratch=$(mktemp -d "$work/case.XXXXXX")
    export RAN=$scratch/ran
    mkdir "$scratch/my folder"
    cd "$scratch/my folder" || exit
    use "$3"
    # shellcheck source=/dev/null
    source "$1"
    "$2"
}

# use RUNNER sets $runner and $assembly. NUnit's and MSTest's projects serve both ways of running.
use() {
    local paths=("$built"/*/"${1#*-}/bin/Debug/net10.0/${1#*-}Tests.dll")
    runner=$1
    assembly=${paths[0]}
    rm -f global.json
    [[ $runner == vstest-* ]] || cp "$built/platform/global.json" .
}

# check_out makes the current folder a repository with the xUnit v2 project, which is not built yet.
check_out() {
    cp "$here"/fixture/{*.cs,Directory.Build.props,.gitignore} .
    cp -R "$here/fixture/vstest" .
    rm -r vstest/Xunit3
    # A test that can start a program is affected by every change.
    sed -i '/Process\./d' Script.cs
    echo '<Solution><Project Path="vstest/Xunit2/Xunit2Tests.csproj" /></Solution>' >Shop.slnx
    echo TestResults/ >>.gitignore
    git init --quiet --initial-branch main
    git add .
    git -c user.name=Test -c user.email=test@example.com commit --quiet --message Start
}

fail() {
    echo "$*"
    return 1
}

forget_steps() {
    rm -rf "$RAN"
    mkdir "$RAN"
}

# Every process that a case starts has its RAN. Prints those that are left.
leftovers() {
    local file
    for file in /proc/[0-9]*/environ; do
        if env -u RAN grep -qszxF "RAN=$RAN" "$file"; then echo "${file//[^0-9]/}"; fi
    done
}

# exits STATUS ARGUMENT... runs testtrace, keeps both streams in $answer, and expects no process to be left.
exits() {
    local status=0
    forget_steps
    echo "\$ testtrace ${*:2}"
    answer=$(timeout 200 testtrace "${@:2}" 2>&1) || status=$?
    echo "$answer"
    ((status == $1)) || fail "The status is $status, not $1."
    nothing_is_left
}

nothing_is_left() {
    [[ -z $(leftovers) ]] || fail "Processes are left: $(leftovers)"
}

# says PATTERN... expects each, as a glob for a part of one line.
says() {
    local pattern line
    for pattern; do
        while IFS= read -r line; do
            # shellcheck disable=SC2053 # A pattern is meant.
            [[ $line != *$pattern* ]] || continue 2
        done <<<"$answer"
        fail "No line has: $pattern"
    done
}

never_says() {
    [[ $answer != *"$1"* ]] || fail "It says: $1"
}

# ran STEP... expects exactly these tests to have been entered, however often.
ran() {
    local actual
    actual=$(find "$RAN" -type f -exec cat {} + | grep -vx Cart.new | sort -u || true)
    [[ $actual == "$(printf '%s\n' "$@" | sort -u)" ]] || fail "These ran: ${actual//$'\n'/ }"
}

# until_true COMMAND... waits for two minutes at most.
until_true() {
    local tries
    for ((tries = 0; tries < 1200; tries++)); do
        if "$@"; then return; fi
        sleep 0.1
    done
    fail "It never came true: $*"
}
