#!/usr/bin/env bash
# Times the command on a generated solution and on the SDK's compilers, beside any command with the same options.
#
#     [PROJECTS=160] [RUNS=5] [CHART=FILE.svg] tests/bench/run.sh [PEER_COMMAND...]
#
# A test assembly covers eight libraries, with 20 tests for each. An edit to the first library affects one test for
# each library, and to the last, one test. The builds are kept in the temporary folder for the next run.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
build=$(cd "$here/../../build" && pwd)
# shellcheck source=tests/bench/common.sh
source "$here/common.sh"
projects=${PROJECTS:-160}
per_suite=8
home=${TMPDIR:-/tmp}/testtrace-bench-$projects
chart=${CHART:+$(realpath -m "$CHART")}
peer=("$@")

# Leaves the files of a test runner in runner/, and the compiler's references in references.rsp.
build_runner() {
    project Host "$(test_packages)"
    solution
    dotnet build Host --configuration Release --output runner --verbosity quiet >&2
    rm runner/Host*
    dotnet msbuild Host -target:ResolveReferences -getItem:ReferencePath |
        jq -r '"-reference:" + (.Items.ReferencePath[].Identity | @json)' >references.rsp
}

# compile STATE NAME LIBRARY... compiles standard input. The compiler alone is many times faster than MSBuild.
compile() {
    local number references=()
    for number in "${@:3}"; do references+=("-reference:unchanged/Lib$number.dll"); done
    { echo 'using System.Collections.Generic; using System.Linq; using System.Threading.Tasks;' && cat; } >"$2.cs"
    dotnet "$sdk/Roslyn/bincore/csc.dll" -shared -noconfig -nologo -warn:0 -optimize -deterministic -debug:portable \
        -target:library "-out:$1/$2.dll" "-pathmap:$home/$1=/bin,$home=/src" @references.rsp "${references[@]}" "$2.cs"
}

# compile_library STATE NUMBER BONUS
compile_library() {
    local below=()
    (($2 == 0)) || below=($(($2 / 2)))
    library "$2" "$3" | compile "$1" "Lib$2" "${below[@]}"
}

generate() {
    local number numbers
    build_runner
    cp -R runner unchanged
    for ((number = 0; number < projects; number++)); do compile_library unchanged "$number" 0; done
    seq 0 $((projects - 1)) | xargs -n "$per_suite" | while read -ra numbers; do
        for number in "${numbers[@]}"; do tests_of "$number"; done | compile unchanged "Suite${numbers[0]}" "${numbers[@]}"
    done
    mkdir compilers
    cp "$sdk"/Roslyn/bincore/Microsoft.CodeAnalysis{,.CSharp,.VisualBasic}.dll "$sdk"/FSharp/FSharp.{Compiler.Service,Core}.dll compilers
    cp -R unchanged first-edited
    cp -R unchanged last-edited
    compile_library first-edited 0 1
    compile_library last-edited $((projects - 1)) 1
    touch finished
}

# measure BASELINE COMMAND... prints time, memory and result, where the command has @ in place of its baseline.
measure() {
    local arguments=("${@:2}")
    fastest "${arguments[@]/#@/$1}"
    case " $* " in
    *' snapshot '*) awk '{ printf "\t%.2f MB", $1 / 1e6 }' <<<"$(wc -c <"$1")" ;;
    *) printf '\t%s tests' "$(jq -r 'if .runEverything then "all" else .selectedTests | length end' "$answer")" ;;
    esac
}

# compare TITLE ARGUMENT...
compare() {
    printf '%s\t' "$1"
    measure ours.json "$build/testtrace" "${@:2}"
    if ((${#peer[@]} > 0)); then
        printf '\t'
        measure theirs.json "${peer[@]}" "${@:2}"
    fi
    echo
}

# alone TITLE ARGUMENT...
alone() {
    printf '%s\t%s\n' "$1" "$(fastest "$build/testtrace" "${@:2}")"
}

mkdir -p "$home"
cd "$home"
sdk=$(dotnet --info | sed -n 's/^ *Base Path: *//p')
[[ -f finished ]] || { rm -rf ./* && generate; }

analysis=(analyze --test-framework xunit --manifest @ --current)
{
    compare "Snapshot of the compilers" snapshot --input compilers --include-assemblies '*' -o @
    compare Snapshot snapshot --input unchanged -o @
    compare "Edit to the library that all call" "${analysis[@]}" first-edited
    compare "Edit to one that none calls" "${analysis[@]}" last-edited
    compare "No change" "${analysis[@]}" unchanged
} >compared.tsv
awk -F '\t' '{ printf "%-36s%9s%9s%11s", $1, $2, $3, $4 } NF > 4 { printf "  |%12s%9s%11s%6.0f times", $5, $6, $7, $5 / $2 } { print "" }' compared.tsv
[[ -z $chart ]] || awk -F '\t' -f "$here/chart.awk" compared.tsv >"$chart"

edited=(--manifest ours.json --current first-edited)
"$build/testtrace" analyze "${edited[@]}" --quiet >report.json
{
    alone "analyze --format filter" analyze "${edited[@]}" --format filter
    alone "analyze --baseline DIR" analyze --baseline unchanged --current first-edited
    alone explain explain Lib1Tests.Step0 "${edited[@]}"
    alone shards shards "${edited[@]}"
    alone report report report.json --format markdown
    alone merge merge ours.json -o merged.json
} | awk -F '\t' '{ printf "%-36s%9s%9s\n", $1, $2, $3 }'
