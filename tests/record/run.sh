#!/usr/bin/env bash
# Records fixture/, edits it, and checks what the recording leaves selected.
#
# Each class of fixture/Tests is one way in which tests share work. The edit changes every `Edit` to throw. A test
# whose name starts with `Breaks` then fails, and must be selected. One that starts with `Idle` can reach the change
# but does not execute it, and must be left out.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export PATH=$here/../../build:$PATH DOTNET_NOLOGO=1 MSBUILDDISABLENODEREUSE=1
# shellcheck source=tests/cli/harness.sh
source "$here/../cli/harness.sh"
scratch=$work
build=(--project Tests/Tests.csproj)

prepare() {
    cp -R "$here/fixture" "$work/checkout"
    cd "$work/checkout"
    printf 'bin/\nobj/\n' >.gitignore
    git init --quiet
    compile Tests
    exits 0 testtrace record "${build[@]}" -o "$baseline"
    cp -R Tests/bin/Release/net10.0 "$work/earlier"
}

audit_finds_nothing() {
    exits 0 testtrace audit "${build[@]}" --manifest "$baseline" --methods 2 --alone 3
    answers 'Broke 2 methods'
    answers 'Ran 3 tests alone: 0 executed'
}

# selects PATTERN expects exactly the tests whose names match.
selects() {
    local all
    all=$(testtrace analyze "${build[@]}" --quiet | jq -r '.selectedTests[]')
    mapfile -t wanted < <(grep -E "$1" <<<"$all")
    exits 0 testtrace analyze "${build[@]}" --manifest "${2:-$baseline}"
    selected "${wanted[@]}"
}

# A web host may have read a file for one test and kept it, so its tests count as readers of all that any test read.
changed_file_selects_its_readers() {
    echo 2 >Tests/Data/first.txt
    selects 'Files\.Reads_first|HostTests'
    echo 1 >Tests/Data/first.txt
    echo 2 >Tests/Data/cached.txt
    selects 'Files\.Reads_cached|HostTests'
    echo 1 >Tests/Data/cached.txt
    touch Tests/Data/added.txt
    selects 'Files\.Lists|HostTests'
    rm Tests/Data/added.txt
}

edit() {
    sed -i 's/=> Edit;/=> throw new InvalidOperationException(Helper());/; s|// Added|private static string Helper() => "";|' Shop/*.cs
    compile Tests --no-restore
}

selection_is_exact() {
    selects '\.Breaks'
}

# The run also shows that the names tell the truth.
refresh_runs_the_selection_and_keeps_other_records() {
    exits 1 testtrace record "${build[@]}" --manifest "$baseline" -o "$work/refreshed.json"
    logs "$(grep -rho 'void Breaks\|Task Breaks' Tests/*.cs | wc -l) failed or did not run"
    sed -i 's/Near() => 1/Near() => 2 - Zero/' Shop/Branches.cs
    compile Tests --no-restore
    selects '\.Breaks|Branches\.Idle' "$work/refreshed.json"
}

recordings_of_parts_merge() {
    local part
    for part in 'FullyQualifiedName~Branches' 'FullyQualifiedName!~Branches'; do
        exits 0 testtrace record --input "$work/earlier" -o "$work/parts/${#part}.json" -- --filter "$part"
        logs 'failed or did not run'
    done
    exits 0 testtrace merge "$work/parts" -o "$work/merged.json"
    exits 3 testtrace analyze --current "$work/earlier" --manifest "$work/merged.json"
    exits 0 testtrace shards --current "$work/earlier" --manifest "$work/merged.json" --always-run '*' --seconds 0 --max-shards 1
    answer_is '{"shard":["1/1"]}'
}

verdict "the fixture is recorded" prepare
cd "$work/checkout"
for step in audit_finds_nothing changed_file_selects_its_readers recordings_of_parts_merge edit selection_is_exact \
    refresh_runs_the_selection_and_keeps_other_records; do
    verdict "${step//_/ }" "$step"
done
