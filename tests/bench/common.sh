# shellcheck shell=bash
# What the benchmarks share: generated code, and a stopwatch.

classes=20
runs=${RUNS:-5}

# library NUMBER BONUS has about 400 methods, and calls the library at half its number.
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

# tests_of NUMBER has a test for each class of that library.
tests_of() {
    local class
    echo "public class Lib$1Tests {"
    for ((class = 0; class < classes; class++)); do
        echo "[Xunit.Fact] public async Task Step$class() => Xunit.Assert.True(await new Lib$1.Step$class().Later(3) > 0);"
    done
    echo "}"
}

test_packages() {
    echo '<PackageReference Include="Microsoft.NET.Test.Sdk" Version="18.12.0" />
        <PackageReference Include="xunit" Version="2.9.3" />
        <PackageReference Include="xunit.runner.visualstudio" Version="3.1.5" />'
}

# project NAME ITEMS
project() {
    mkdir -p "$1"
    echo "<Project Sdk=\"Microsoft.NET.Sdk\"><ItemGroup>$2</ItemGroup></Project>" >"$1/$1.csproj"
}

reference() {
    echo "<ProjectReference Include=\"../Lib$1/Lib$1.csproj\" />"
}

# Makes a solution of the projects under this folder.
solution() {
    echo '<Project><PropertyGroup><TargetFramework>net10.0</TargetFramework><ImplicitUsings>enable</ImplicitUsings>
        <RunAnalyzers>false</RunAnalyzers><NuGetAudit>false</NuGetAudit></PropertyGroup></Project>' >Directory.Build.props
    { echo '<Solution>' && printf '<Project Path="%s" />\n' ./*/*.csproj && echo '</Solution>'; } >All.slnx
}

# fastest COMMAND... prints the best time and the peak memory, and leaves the output in $answer. Each run starts with
# empty cache folders, as in CI. It needs GNU time.
answer=${TMPDIR:-/tmp}/testtrace-bench-answer
fastest() {
    local run start elapsed best="" cache
    for ((run = 0; run < runs; run++)); do
        cache=$(mktemp -d)
        start=${EPOCHREALTIME/[.,]/}
        TMPDIR=$cache XDG_CACHE_HOME=$cache command time --format %M "$@" >"$answer" 2>"$answer.log" || (($? == 3)) ||
            { cat "$answer.log" >&2 && return 1; }
        elapsed=$((${EPOCHREALTIME/[.,]/} - start))
        [[ -n $best ]] && ((best <= elapsed)) || best=$elapsed
        rm -rf "$cache"
    done
    printf '%d ms\t%d MiB' $(((best + 500) / 1000)) $(($(tail -n 1 "$answer.log") / 1024))
}
