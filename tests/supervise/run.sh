#!/usr/bin/env bash
# Runs `testtrace test` and its relatives on real test projects, which misbehave as the variable SCRIPT says.
#
#     tests/supervise/run.sh [GLOB]      as in 'survival/*'
#
# A case is a function in a file of cases/, and starts in an empty folder. `case_NAME` runs once, and `each_NAME`
# once for each runner. KEEP=folder keeps the built fixture, and reuses it next time.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
built=${KEEP:-$work/fixture}
PATH=$(cd "$here/../../build" && pwd):$PATH
export DOTNET_NOLOGO=1 TESTINGPLATFORM_TELEMETRY_OPTOUT=1 MSBUILDDISABLENODEREUSE=1 DOTNET_TieredPGO=0
# shellcheck source=tests/supervise/harness.sh
source "$here/harness.sh"

prepare() {
    [[ ! -d $built ]] || return 0
    cp -R "$here/fixture" "$built"
    dotnet build "$built/All.slnx" --verbosity quiet
}

verdict "the fixture builds" prepare

failed=0
running=0
reap() {
    wait -n || failed=1
    running=$((running - 1))
}
# start NAME FILE FUNCTION RUNNER. Cases spend much of their time waiting for a limit to pass.
start() {
    # shellcheck disable=SC2053 # The argument is a glob.
    [[ $1 == $pattern ]] || return 0
    ((running < ${JOBS:-3 * $(getconf _NPROCESSORS_ONLN)})) || reap
    verdict "$1" run_case "${@:2}" </dev/null &
    running=$((running + 1))
}
pattern=${1:-*}
for file in "$here"/cases/*.sh; do
    while read -r function; do
        name=${function#*_}
        name=$(basename "$file" .sh)/${name//_/ }
        if [[ $function == case_* ]]; then
            start "$name" "$file" "$function" vstest-Xunit2
        else
            for runner in "${runners[@]}"; do start "$name, $runner" "$file" "$function" "$runner"; done
        fi
    done < <(sed -n 's/^\(\(case\|each\)_[a-zA-Z0-9_]*\)() {$/\1/p' "$file")
done
while ((running > 0)); do reap; done
((failed == 0))
