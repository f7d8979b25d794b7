#!/usr/bin/env bash
# Times `testtrace test` beside `dotnet test` on 1,000 small tests: healthy, and with one hang and one crash.
#
#     [RUNS=3] [LIMIT=5] [CRASH=overflow] tests/bench/supervise.sh [RUNNER...]      as in vstest-Nunit
#
# It prints the wall and processor seconds of the fastest run, and of one run with the two faults.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
home=${TMPDIR:-/tmp}/testtrace-bench-supervise
runners=("$@")
(($# > 0)) || runners=(vstest-{Xunit2,Xunit3,Nunit,Mstest} platform-{Xunit4,Nunit,Mstest,Tunit})
export RAN=$home/ran MSBUILDDISABLENODEREUSE=1 TIMEFORMAT='%R %U %S'

generate() {
    local class method
    cp -R "$root/tests/supervise/fixture" "$home"
    {
        sed '/^namespace/q' "$root/tests/supervise/fixture/Tests.cs"
        for class in {0..49}; do
            printf '#if MSTEST\n[TestClass]\n#endif\npublic class Class%s {\n' "$class"
            for method in {0..19}; do
                echo "[Test] public void Test$method() => Script.Act(\"$class.$method\");"
            done
            echo "}"
        done
    } >"$home/Tests.cs"
    dotnet build "$home/All.slnx" --verbosity quiet >&2
}

# fastest RUNS STATUS COMMAND... Each run starts with no history.
fastest() {
    local run status
    for ((run = 0; run < $1; run++)); do
        rm -rf .testtrace
        status=0
        { time "${@:3}" >"$home/log.txt" 2>&1 || status=$?; } 2>&1
        ((status == $2)) || { cat "$home/log.txt" >&2 && return 1; }
    done | sort -n | awk 'NR == 1 { printf "%6.2f %6.2f", $1, $2 + $3 }'
}

[[ -d $home ]] || generate
printf '%-16s  %13s  %13s  %13s\n' runner 'dotnet test' 'testtrace' 'with faults'
for runner in "${runners[@]}"; do
    projects=("$home"/*/"${runner#*-}"/*.csproj)
    # The folder decides whether there is a global.json that chooses the platform.
    cd "$home/${runner%-*}"
    named=("${projects[0]}" -p:IsTestingPlatformApplication=false)
    [[ $runner == vstest-* ]] || named=(--project "${projects[0]}")
    supervised=("$root/build/testtrace" test --no-build --timeout "${LIMIT:-5}" "${projects[0]}")
    plain=$(fastest "${RUNS:-3}" 0 dotnet test --no-build "${named[@]}")
    healthy=$(fastest "${RUNS:-3}" 0 "${supervised[@]}")
    faulty=$(SCRIPT="17.3=hang 33.11=${CRASH:-overflow}" fastest 1 1 "${supervised[@]}")
    if ! grep -q 'HUNG Shop.Class17.Test3' "$home/log.txt" || ! grep -q ': 998 passed, 1 hung, 1 [a-z ]*$' "$home/log.txt"; then
        cat "$home/log.txt" >&2
        exit 1
    fi
    printf '%-16s  %s  %s  %s\n' "$runner" "$plain" "$healthy" "$faulty"
done
