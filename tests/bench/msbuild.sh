#!/usr/bin/env bash
# Times the MSBuild task, and the command, on test projects that share their libraries and their repository.
#
#     [SUITES=40] [FILES=5000] tests/bench/msbuild.sh
#
# All suites refer to four libraries of 8,000 methods each. The repository has FILES other files of 20 kB.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
build=$(cd "$here/../../build" && pwd)
# shellcheck source=tests/bench/common.sh
source "$here/common.sh"
suites=${SUITES:-40}
files=${FILES:-5000}
home=${TMPDIR:-/tmp}/testtrace-bench-$suites-suites-$files-files

generate() {
    local number items
    rm -rf "$home"
    mkdir -p "$home"
    cd "$home"
    items=$(test_packages)'<PackageReference Include="TestTrace.MSBuild" Version="*" PrivateAssets="all" />'
    for number in 0 1 2 3; do
        project "Lib$number" "$( ((number == 0)) || reference $((number / 2)))"
        classes=400 library "$number" 0 >"Lib$number/Code.cs"
        items+=$(reference "$number")
    done
    for ((number = 0; number < suites; number++)); do
        project "Suite$number" "$items"
        classes=100 tests_of $((number % 4)) >"Suite$number/Tests.cs"
    done
    solution
    for ((number = 0; number < files; number++)); do
        ((number % 20 != 0)) || mkdir -p "assets/$((number / 20))"
        printf '%20000d' "$number" >"assets/$((number / 20))/$number.txt"
    done
    printf 'bin/\nobj/\n*.json\n' >.gitignore
    git init --quiet
    git add .
}

# task_time TITLE ARGUMENT... prints what MSBuild's own summary says of the task.
task_time() {
    dotnet "${@:2}" -p:Configuration=Release -maxcpucount:1 -tl:off -verbosity:minimal -clp:PerformanceSummary |
        awk -v title="$1" '$3 == "RunTestTrace" { total = $1; calls = $4 }
            END { printf "  %-28s %3d calls, %5.1f ms each\n", title, calls, calls ? total / calls : 0 }'
}

[[ -d $home/.git ]] || (generate)
cd "$home"
export RestoreAdditionalProjectSources=$build/packages NUGET_PACKAGES=$build/nuget MSBUILDDISABLENODEREUSE=1
rm -rf baseline.json "$NUGET_PACKAGES/testtrace.msbuild"
classes=400 library 0 0 >Lib0/Code.cs
dotnet restore --verbosity quiet

echo "MSBuild, with $suites test projects"
task_time "switched off" build --no-restore
task_time snapshot build --no-restore -p:TestTraceSnapshot=baseline.json
task_time "selection, no change" test --no-build -p:TestTraceBaseline=baseline.json
classes=400 library 0 1 >Lib0/Code.cs
dotnet build --configuration Release --no-restore --verbosity quiet >/dev/null
task_time "selection, one edit" test --no-build -p:TestTraceBaseline=baseline.json
task_time "the same, for one project" test Suite0 --no-build -p:TestTraceBaseline=baseline.json

echo "The command, for the whole solution"
printf '  %-28s %s\n' "selection, one edit" "$(fastest "$build/testtrace" analyze --solution All.slnx --manifest baseline.json)" \
    snapshot "$(fastest "$build/testtrace" snapshot --solution All.slnx -o other.json)"
