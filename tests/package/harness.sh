# shellcheck shell=bash disable=SC2154 # run.sh sets work, fixture and checkout.
# The words in which the cases are written.

# The marks of the tests of Shared/ that the edit affects.
air=(air.A.One air.B.Two air.Cased air.Generic air.Inherited air.Nested air.Renamed air.Row1 air.Row2)
# shellcheck disable=SC2034 # Used by the cases.
everything=("${air[@]}" twin.Cased road.{A.Two,B.One,B.TwoMore,B.Umlaut,Generic,Inherited,Nested,Renamed,Row1,Row2})

# verdict NAME COMMAND... prints PASS, or FAIL and the end of the command's output. Never use it as a condition:
# bash would then go on after a failed step. Status 77 means that the test cannot run on this machine.
verdict() {
    local name=$1 log status=0
    shift
    log=$(mktemp "$work/log.XXXXXX")
    "$@" >"$log" 2>&1 &
    wait $! || status=$?
    case $status in
    0) echo "PASS package/$name" ;;
    77) echo "SKIP package/$name: $(tail -n 1 "$log")" ;;
    *)
        printf 'FAIL package/%s\n%s\n' "$name" "$(tail -n 40 "$log" | cut -c 1-400 | sed 's/^/    /')"
        return 1
        ;;
    esac
}

# run_case FILE FUNCTION. The function gets a folder of its own, outside the checkout, as $scratch.
run_case() {
    scratch=$(mktemp -d "$work/case.XXXXXX")
    cd "$checkout" || exit
    # shellcheck source=/dev/null
    source "$1"
    "$2"
}

fail() {
    echo "$*"
    return 1
}

# exits STATUS COMMAND... runs a command, for `ran` and `says` to judge.
exits() {
    local wanted=$1 status=0
    shift
    echo "\$ $*"
    marks=$(mktemp -d "$scratch/marks.XXXXXX")
    output=$(MARKS=$marks timeout 300 "$@" 2>&1) || status=$?
    echo "$output"
    ((status == wanted)) || fail "The status is $status, not $wanted."
}

# selects PROJECT ARGUMENT... tests a built project against the baseline, and expects success.
selects() {
    local project=("$1")
    [[ ! -f global.json ]] || project=(--project "$1")
    exits "${STATUS:-0}" dotnet test "${project[@]}" --no-build "-p:TestTraceBaseline=${BASELINE:-$checkout/baseline.json}" "${@:2}"
}

# ran MARK... expects exactly these tests to have run.
ran() {
    local difference
    difference=$(diff <(printf '%s\n' "$@" | sed '/^$/d' | sort) <(find "$marks" -type f -printf '%f\n' | sort)) ||
        fail "These did not run (<) or ran unexpectedly (>):" "$(grep '^[<>]' <<<"$difference" | tr '\n' ' ')"
}

says() {
    [[ $output == *"$1"* ]] || fail "The output lacks: $1"
}

never_says() {
    [[ $output != *"$1"* ]] || fail "The output has: $1"
}

# edit OLD NEW changes the library of the current checkout.
edit() {
    grep -qF "$1" Shop/Ship.cs
    sed -i "s/$1/$2/" Shop/Ship.cs
}

# Enters a fresh copy of the fixture that is not built, and has no git repository.
own_checkout() {
    cp -R "$fixture" "$scratch/own"
    cd "$scratch/own" || exit
}

# copy_checkout PROJECT enters a copy of the built checkout, with the output of that one project.
copy_checkout() {
    mkdir "$scratch/copy"
    tar -c --exclude=bin . | tar -x -C "$scratch/copy"
    cp -R "$1/bin" "$scratch/copy/$1"
    cd "$scratch/copy" || exit
}

# settings XML writes a runsettings file as Windows editors do, and prints its path.
settings() {
    local file
    file=$(mktemp "$scratch/my XXXXXX.runsettings")
    printf '\xEF\xBB\xBF<?xml version="1.0" encoding="utf-8"?>\r\n<RunSettings>\r\n%s\r\n</RunSettings>\r\n' "$1" >"$file"
    echo "$file"
}
