#!/usr/bin/env bash
# Installs the packed TestTrace.MSBuild into a copy of fixture/, and runs real `dotnet test` on it.
#
#     tests/package/run.sh [GLOB]      as in 'vstest/*'
#
# A test is a function named test_* in a file of cases/. Each starts in a checkout that was built, snapshot to
# baseline.json, edited in Ship.Air, built again and snapshot to current.json. KEEP=folder keeps that checkout,
# and reuses it next time.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
root=$(dirname "$(dirname "$here")")
work=${KEEP:-$(mktemp -d)}
mkdir -p "$work"
[[ -n ${KEEP:-} ]] || trap 'rm -rf "$work"' EXIT

export LOCAL_FEED=$root/build/packages NUGET_PACKAGES=$root/build/nuget
export DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 TESTINGPLATFORM_TELEMETRY_OPTOUT=1 DOTNET_CLI_UI_LANGUAGE=en
# These processes are too short to gain from profile-guided code.
export DOTNET_TieredPGO=0 MSBUILDDISABLENODEREUSE=1
fixture=$here/fixture
checkout="$work/the shop é"
# shellcheck source=tests/package/harness.sh
source "$here/harness.sh"

prepare() {
    # The version number stays the same from one pack to the next.
    rm -rf "$NUGET_PACKAGES/testtrace.msbuild"
    if [[ -f $checkout/current.json ]]; then
        dotnet restore "$checkout/All.slnx"
        return
    fi
    cp -R "$fixture" "$checkout"
    cd "$checkout"
    git init --quiet
    dotnet build All.slnx -p:TestTraceSnapshot=baseline.json
    edit 'Air() => 9' 'Air() => 8'
    dotnet build All.slnx --no-restore -p:TestTraceSnapshot=current.json
}

verdict prepare prepare

failed=0
running=0
reap() {
    wait -n || failed=1
    running=$((running - 1))
}
for file in "$here"/cases/*.sh; do
    while read -r function; do
        name=$(basename "$file" .sh)/${function#test_}
        # shellcheck disable=SC2053 # The argument is a glob.
        [[ $name == ${1:-*} ]] || continue
        ((running < ${JOBS:-$(getconf _NPROCESSORS_ONLN)})) || reap
        verdict "$name" run_case "$file" "$function" </dev/null &
        running=$((running + 1))
    done < <(sed -n 's/^\(test_[a-z0-9_]*\)() {$/\1/p' "$file")
done
while ((running > 0)); do reap; done
((failed == 0))
