#!/usr/bin/env bash
# Times `testtrace affected` beside loading MSBuild's ProjectGraph.
#
#     [RUNS=5] [SKIP=REGEX] tests/bench/projects.sh [COUNT | REPOSITORY]...      250 and 2000 by default
#
# A generated project has ten sources, three of 200 central packages, a linked file, and references to up to three
# earlier projects. Every fifth has two target frameworks. In each repository one source is edited and then restored.
# SKIP leaves out projects that MSBuild cannot load.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# generate COUNT
generate() {
    local number other items frameworks
    git init --quiet
    mkdir shared
    echo 'class Shared;' >shared/Shared.cs
    # shellcheck disable=SC2016 # This is MSBuild's property.
    echo '<Project><PropertyGroup><Root>$(MSBuildThisFileDirectory)</Root><Nullable>enable</Nullable></PropertyGroup></Project>' >Directory.Build.props
    echo "<Project><PropertyGroup><ManagePackageVersionsCentrally>true</ManagePackageVersionsCentrally></PropertyGroup>
        <ItemGroup>$(printf '<PackageVersion Include="Package%d" Version="1.0.0" />\n' {0..199})</ItemGroup></Project>" >Directory.Packages.props
    for ((number = 0; number < $1; number++)); do echo "src/P$number"; done | xargs mkdir -p
    for ((number = 0; number < $1; number++)); do
        items="<Compile Include=\"\$(Root)shared/Shared.cs\" />"
        for other in $((number / 2)) $((number / 3)) $((number * 7 / 10)); do
            ((other == number)) || items+="<ProjectReference Include=\"../P$other/P$other.csproj\" />"
        done
        for other in 0 70 140; do items+="<PackageReference Include=\"Package$(((number + other) % 200))\" />"; done
        frameworks='<TargetFramework>net10.0</TargetFramework>'
        ((number % 5 != 0)) || frameworks='<TargetFrameworks>net8.0;net10.0</TargetFrameworks>'
        echo "<Project Sdk=\"Microsoft.NET.Sdk\"><PropertyGroup>$frameworks</PropertyGroup><ItemGroup>$items</ItemGroup></Project>" \
            >"src/P$number/P$number.csproj"
        for other in {0..9}; do echo "class C${number}_$other;" >"src/P$number/C$other.cs"; done
    done
    # Git reads anew every file that is as young as its index, which a real checkout's files are not.
    sleep 1
    git add --all
    git -c user.name=bench -c user.email=bench@example.com -c gc.auto=0 commit --quiet --message generated
}

# timed COMMAND... prints the seconds of wall time, and of processor time with that of its children.
timed() {
    local TIMEFORMAT='%R %U %S'
    { time "$@" >"$work/output" 2>"$work/log"; } 2>&1 | awk '{ printf "%.3f s wall, %.3f s CPU\n", $1, $2 + $3 }' ||
        { cat "$work/log" >&2 && return 1; }
}

# fastest cold|cached
fastest() {
    local run
    for ((run = 0; run < ${RUNS:-5}; run++)); do
        [[ $1 == cached ]] || rm -rf "$work/cache"
        XDG_CACHE_HOME=$work/cache timed "$root/build/testtrace" affected -v --dry-run --exclude-discovery "${SKIP:-}"
    done | sort -n | sed -n 1p
}

measure() {
    local source
    [[ -z $(git status --porcelain) ]] || { echo "$PWD has changes" >&2 && return 1; }
    source=$(git ls-files 'src/*/*.cs' | sed -n 1p)
    echo >>"$source"
    echo "  cold          $(fastest cold)"
    echo "  cached        $(fastest cached)"
    sed -n 's/.*\(read [0-9]* projects.*\)/  \1/p; s/^TestTrace: \([0-9]* of .*\)/  \1/p' "$work/log"
    git checkout --quiet -- "$source"
    git ls-files '*.csproj' '*.fsproj' '*.vbproj' | grep -vE "${SKIP:-^$}" >"$work/projects"
    echo "  ProjectGraph  $(timed "$root/build/oracle/Oracle" load <"$work/projects")"
    awk '{ print "  of which loading " $2 " nodes took " $1 / 1000 " s" }' "$work/output"
}

dotnet build "$root/tests/affected/Oracle" --configuration Release --output "$root/build/oracle" --verbosity quiet --disable-build-servers >&2
(($# > 0)) || set -- 250 2000
for subject in "$@"; do
    echo "$subject"
    if [[ -d $subject ]]; then
        (cd "$subject" && measure)
    else
        (mkdir "$work/$subject" && cd "$work/$subject" && generate "$subject" && measure)
    fi
done
