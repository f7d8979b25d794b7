#!/usr/bin/env bash
# Gives the product malformed and enormous input, and takes its disk away. Each case must end in a right answer or a
# named full run, and lose nothing. An argument is a pattern for the names of cases, as in 'assemblies/*'.
#
# Each case is a function `case_NAME` in cases/, and starts in a copy of the built fixture. Its first commit is
# recorded in $baseline, and the second edits Price.Net.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
build=$(cd "$here/../../build" && pwd)

# Cases mount small and read-only disks, which no other process may see.
if [[ -z ${HAS_OWN_MOUNTS:-} ]]; then
    isolated=(unshare --mount)
    ((EUID == 0)) || isolated+=(--map-root-user)
    if "${isolated[@]}" mount -t tmpfs none "$here" 2>/dev/null; then
        HAS_OWN_MOUNTS=1 exec "${isolated[@]}" "$0" "$@"
    fi
fi

# shellcheck source=tests/support/setup.sh
source "$here/../support/setup.sh"
install_packages strace
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export PATH=$build:$PATH LOCAL_FEED=$build/packages NUGET_PACKAGES=$build/nuget TMPDIR=$work
export DOTNET_NOLOGO=1 DOTNET_CLI_UI_LANGUAGE=en DOTNET_TieredPGO=0 MSBUILDDISABLENODEREUSE=1
export DOTNET_CLI_TELEMETRY_OPTOUT=1 TESTINGPLATFORM_TELEMETRY_OPTOUT=1
# shellcheck source=tests/cli/harness.sh
source "$here/../cli/harness.sh"
# shellcheck source=tests/hardening/harness.sh
source "$here/harness.sh"

forge() {
    compile "$here/Forge" --disable-build-servers --artifacts-path "$work/forge" --output "$work/forge/out"
    dotnet "$work/forge/out/Forge.dll" "$shapes"
}

prepare() {
    forge &
    # The version number stays the same from one pack to the next.
    rm -rf "$NUGET_PACKAGES/testtrace.msbuild"
    cp -R "$here/fixture" "$work/checkout"
    cd "$work/checkout"
    printf 'bin/\nobj/\nTestResults/\n' >.gitignore
    git init --quiet
    commit
    compile Tests --disable-build-servers
    testtrace record "${project[@]}" -o "$baseline"
    sed -i 's/gross - 19/gross - 20/' Shop/Price.cs
    commit
    compile Tests --disable-build-servers --no-restore
    wait $!
}

run_case() {
    scratch=$(mktemp -d "$work/case.XXXXXX")
    trap 'unmount_all; rm -rf "$scratch"' EXIT
    cp -Rp "$work/checkout" "$scratch/checkout"
    cd "$scratch/checkout"
    "$1"
}

verdict "the fixtures build" prepare
skipped=none
if [[ -z ${HAS_OWN_MOUNTS:-} ]]; then
    echo 'SKIP hardening/disks: this process may not mount a file system in a namespace of its own'
    skipped+='|disks'
fi
if ! strace -o /dev/null true 2>/dev/null; then
    echo 'SKIP hardening/interruptions: strace, which makes system calls fail, does not work here'
    skipped+='|interruptions'
fi
for file in "$here"/cases/*.sh; do
    group=$(basename "$file" .sh)
    pattern=${1:-*/*}
    # shellcheck disable=SC2053 # A pattern is meant.
    [[ $group =~ ^($skipped)$ || $group != ${pattern%%/*} ]] || run_cases "$group/${pattern#*/}"
done
