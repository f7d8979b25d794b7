#!/usr/bin/env bash
# Times `snapshot` and `analyze` on a generated solution, beside any command that takes the same options.
#
#     [PROJECTS=160] [RUNS=5] tests/bench/run.sh [PEER_COMMAND...]
#
# Each library has about 400 methods and calls the one at half its number. A test project covers eight libraries,
# with 20 tests for each. An edit to the first library affects one test for each library, and to the last, one test.
set -euo pipefail
build=$(cd "$(dirname "$0")/../../build" && pwd)
projects=${PROJECTS:-160}
runs=${RUNS:-5}
classes=20
per_suite=8
home=${TMPDIR:-/tmp}/testtrace-bench-$projects

# library NUMBER BONUS
library() {
    local class method below
    echo "namespace Lib$1;"
    for ((class = 0; class < classes; class++)); do
        below=$((class == 0 ? $2 : 0))
        (($1 == 0)) || below+=" + new Lib$(($1 / 2)).Step$class().Part0(n)"
        echo "public class Step$class { readonly List<int> items = [];"
        echo "public int Query(int n) => items.Where(item => item > n).Sum(item => item * $class);"
        echo "public async Task<int> Later(int n) { await Task.Yield(); return Part0(n) + Query(n); }"
        for method in {0..12}; do
            echo "public int Part$method(int n) => n % $((method + 2)) + Part$((method + 1))(n + $1);"
        done
        echo "public int Part13(int n) => $below; }"
    done
}

# project NAME ITEMS
project() {
    mkdir -p "$1"
    echo "<Project Sdk=\"Microsoft.NET.Sdk\"><ItemGroup>$2</ItemGroup></Project>" >"$1/$1.csproj"
}

reference() {
    echo "<ProjectReference Include=\"../Lib$1/Lib$1.csproj\" />"
}

# suite FIRST_LIBRARY
suite() {
    local number class items='<PackageReference Include="Microsoft.NET.Test.Sdk" Version="18.12.0" />
        <PackageReference Include="xunit" Version="2.9.3" />
        <PackageReference Include="xunit.runner.visualstudio" Version="3.1.5" />'
    mkdir -p "Suite$1"
    for ((number = $1; number < $1 + per_suite && number < projects; number++)); do
        items+=$(reference "$number")
        echo "public class Lib${number}Tests {"
        for ((class = 0; class < classes; class++)); do
            echo "[Xunit.Fact] public async Task Step$class() => Xunit.Assert.True(await new Lib$number.Step$class().Later(3) > 0);"
        done
        echo "}"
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
    echo '<Project><PropertyGroup><TargetFramework>net10.0</TargetFramework><ImplicitUsings>enable</ImplicitUsings>
        <RunAnalyzers>false</RunAnalyzers><NuGetAudit>false</NuGetAudit></PropertyGroup></Project>' >Directory.Build.props
    for ((number = 0; number < projects; number++)); do
        project "Lib$number" "$( ((number == 0)) || reference $((number / 2)))"
        library "$number" 0 >"Lib$number/Code.cs"
        ((number % per_suite != 0)) || suite "$number"
    done
    { echo '<Solution>' && printf '<Project Path="%s" />\n' ./*/*.csproj && echo '</Solution>'; } >All.slnx
    compile unchanged
    library 0 1 >Lib0/Code.cs
    compile first-edited
    library 0 0 >Lib0/Code.cs
    library "$last" 1 >"Lib$last/Code.cs"
    compile last-edited
}

# fastest COMMAND... prints the best time in milliseconds. Each run starts with empty cache folders, as in CI.
fastest() {
    local run start elapsed best="" cache
    for ((run = 0; run < runs; run++)); do
        cache=$(mktemp -d)
        start=${EPOCHREALTIME/[.,]/}
        TMPDIR=$cache XDG_CACHE_HOME=$cache "$@" >answer.json 2>log.txt || (($? == 3)) || { cat log.txt >&2 && return 1; }
        elapsed=$((${EPOCHREALTIME/[.,]/} - start))
        [[ -n $best ]] && ((best <= elapsed)) || best=$elapsed
        rm -rf "$cache"
    done
    printf '%d.%d ms' $((best / 1000)) $((best % 1000 / 100))
}

measure() {
    local state time
    echo "$*"
    time=$(fastest "$@" snapshot --input unchanged -o baseline.json)
    printf '  %-24s %10s   %s bytes\n' snapshot "$time" "$(wc -c <baseline.json)"
    for state in first-edited last-edited unchanged; do
        time=$(fastest "$@" analyze --manifest baseline.json --current "$state" --test-framework xunit)
        printf '  %-24s %10s   %s tests\n' "analyze, $state" "$time" \
            "$(jq -r 'if .runEverything then "all" else .selectedTests | length end' answer.json)"
    done
}

[[ -d $home/last-edited ]] || (generate)
cd "$home"
measure "$build/testtrace"
(($# == 0)) || measure "$@"
