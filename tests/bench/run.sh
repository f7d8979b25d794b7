#!/usr/bin/env bash
# Times `snapshot` and `analyze` on a generated solution, beside any command that takes the same options.
#
#     [PROJECTS=160] [RUNS=5] tests/bench/run.sh [PEER_COMMAND...]
#
# Each library has about 400 methods and calls the one at half its number. A test project covers eight libraries,
# with 20 tests for each. An edit to the first library affects one test for each library, and to the last, one test.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
build=$(cd "$here/../../build" && pwd)
# shellcheck source=tests/bench/common.sh
source "$here/common.sh"
projects=${PROJECTS:-160}
per_suite=8
home=${TMPDIR:-/tmp}/testtrace-bench-$projects

# suite FIRST_LIBRARY
suite() {
    local number items
    items=$(test_packages)
    mkdir -p "Suite$1"
    for ((number = $1; number < $1 + per_suite && number < projects; number++)); do
        items+=$(reference "$number")
        tests_of "$number"
    done >"Suite$1/Tests.cs"
    project "Suite$1" "$items"
}

# compile STATE builds the solution, and gathers every output into one folder.
compile() {
    dotnet build --configuration Release --verbosity quiet >&2
    mkdir -p "../$1"
    cp -Rn Suite*/bin/Release/net10.0/. "../$1"
    # With no list of dependencies, the folder is not taken for the output of one project.
    rm "../$1"/*.deps.json
}

generate() {
    local number last=$((projects - 1))
    rm -rf "$home"
    mkdir -p "$home/source"
    cd "$home/source"
    for ((number = 0; number < projects; number++)); do
        project "Lib$number" "$( ((number == 0)) || reference $((number / 2)))"
        library "$number" 0 >"Lib$number/Code.cs"
        ((number % per_suite != 0)) || suite "$number"
    done
    solution
    compile unchanged
    library 0 1 >Lib0/Code.cs
    compile first-edited
    library 0 0 >Lib0/Code.cs
    library "$last" 1 >"Lib$last/Code.cs"
    compile last-edited
}

measure() {
    local state time
    echo "$*"
    time=$(fastest "$@" snapshot --input unchanged -o baseline.json)
    printf '  %-24s %10s   %s bytes\n' snapshot "$time" "$(wc -c <baseline.json)"
    for state in first-edited last-edited unchanged; do
        time=$(fastest "$@" analyze --manifest baseline.json --current "$state" --test-framework xunit)
        printf '  %-24s %10s   %s tests\n' "analyze, $state" "$time" \
            "$(jq -r 'if .runEverything then "all" else .selectedTests | length end' "$answer")"
    done
}

[[ -d $home/last-edited ]] || (generate)
cd "$home"
measure "$build/testtrace"
(($# == 0)) || measure "$@"
