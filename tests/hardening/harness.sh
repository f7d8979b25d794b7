# shellcheck shell=bash disable=SC2154,SC2034 # run.sh sets work and scratch, and the cases use the rest.
# The words that the cases have beside those of tests/cli/harness.sh.

shapes=$work/shapes
output=Tests/bin/Release/net10.0
project=(--project Tests/Tests.csproj)
run_tests=(testtrace test --no-build --configuration Release Tests/Tests.csproj)

commit() {
    git add --all
    git -c user.name=test -c user.email=test@example.invalid commit --quiet --message change
}

# bounded COMMAND... ends a command that is out of all proportion. The cases need a small part of these limits, and
# work that grows with the square of their input needs many times as much.
bounded() {
    prlimit --cpu=15 --data=$((2 << 30)) "$@"
}

# dotnet_test ARGUMENT... runs the tests through MSBuild, and expects them to pass.
dotnet_test() {
    exits 0 dotnet test --project Tests --no-build --configuration Release --results-directory "$scratch/results" "$@"
    log+=$answer
}

# is_whole BASELINE expects a baseline of the first commit.
is_whole() {
    exits 0 testtrace analyze "${project[@]}" --manifest "$1"
    selected Shop.PriceTests.Net
}

# is_current BASELINE expects one of the second.
is_current() {
    exits 3 testtrace analyze "${project[@]}" --manifest "$1"
    selected
}

# holds FOLDER NAME... expects exactly these files in and below a folder.
holds() {
    local actual
    actual=$(find "$1" -type f -printf '%f\n' | sort)
    [[ $actual == "$(printf '%s\n' "${@:2}" | sort)" ]] || fail "$1 holds ${actual//$'\n'/ }"
}

# Stores the baseline of the first commit, as the file $stored.
store_first_commit() {
    testtrace snapshot "${project[@]}" -o HEAD
    stored=$(dirname "$(find .testtrace/baselines -name '*.json')")
    rm "$stored"/*.json
    stored+=/$(git rev-parse HEAD~1).json
    cp "$baseline" "$stored"
}

# repeat COUNT FORMAT prints the format that often. Its `%d` are given the number of the copy, the one before, and
# the number again.
repeat() {
    FORMAT=$2 awk -v count="$1" 'BEGIN { format = ENVIRON["FORMAT"]; for (i = 1; i <= count; i++) printf format, i, i - 1, i }'
}

unmount_all() {
    cd /
    [[ ! -f $scratch/mounts ]] || tac "$scratch/mounts" | xargs -d '\n' umount --lazy
}
