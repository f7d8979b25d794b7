#!/usr/bin/env bash
# Packs for all platforms, inspects the packages, and runs their native code: Windows under Wine, and Arm64 under
# qemu-user. It needs Debian on x64.
#
#     tests/platforms/run.sh [GLOB]      as in '*, win-x64'
#
# A case is a function in a file of cases/, and starts in a copy of the command's fixture, built after an edit.
# `case_NAME` runs once, and `each_NAME` once for each platform that can be run. PACKED=1 takes build/ as it is.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
root=$(cd "$here/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export DOTNET_NOLOGO=1 MSBUILDDISABLENODEREUSE=1 DOTNET_TieredPGO=0 LC_ALL=C.UTF-8
# shellcheck source=tests/support/setup.sh
source "$root/tests/support/setup.sh"
# shellcheck source=tests/cli/harness.sh
source "$here/../cli/harness.sh"
# shellcheck source=tests/platforms/harness.sh
source "$here/harness.sh"

pack() {
    local platform
    "$root/nuget/pack.sh" --all-platforms
    for platform in "${runnable[@]}"; do
        "$root/nuget/cross.sh" "$platform" unit_tests call_library
    done
}

prepare() {
    local package
    for package in MSBuild Sdk Tool; do
        unzip -q "$root/build/packages/TestTrace.$package".*.nupkg -d "$work/$package"
    done
    chmod -R +x "$work/Tool"
    cp -R "$here/../cli/fixture" "$work/checkout"
    cd "$work/checkout"
    compile All.slnx
    cp -Rp . "$work/earlier"
    sed -i 's/gross - Tax/gross - Tax - 1/' Shop/Price.cs
    sed -i 's/=> a + b/=> b + a/' Reports/Totals.cs
    compile All.slnx --no-restore
    cp -R "$here/../supervise/fixture" "$work/unruly"
    compile "$work/unruly/vstest/Xunit2"
}

# run_case FUNCTION PLATFORM
run_case() {
    platform=$2
    scratch=$(mktemp -d "$work/case.XXXXXX")
    cp -Rp "$work/checkout" "$scratch/Größe 数"
    cd "$scratch/Größe 数"
    "$1"
    rm -rf "$scratch"
}

install_packages wine wine64 qemu-user libc6-arm64-cross musl binutils file unzip
install_guests
[[ -n ${PACKED:-} ]] || verdict "all platforms build" pack
verdict "the fixtures build" prepare

for file in "$here"/cases/*.sh; do
    # shellcheck source=/dev/null
    source "$file"
    mapfile -t functions < <(sed -n 's/^\(\(case\|each\)_[a-zA-Z0-9_]*\)() {$/\1/p' "$file")
    for function in "${functions[@]}"; do
        name=$(basename "$file" .sh)/${function#*_}
        platforms=('')
        [[ $function == case_* ]] || platforms=("${runnable[@]}")
        for platform in "${platforms[@]}"; do
            title=${name//_/ }${platform:+, $platform}
            # shellcheck disable=SC2053 # A pattern is meant.
            [[ $title != ${1:-*} ]] || verdict "$title" run_case "$function" "$platform"
        done
    done
done
