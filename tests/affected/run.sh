#!/usr/bin/env bash
# Affected projects: the command and TestTrace.Sdk. An argument is a pattern for the names of cases, as in 'sdk/*'.
#
# Each case starts in a new repository in which Shop.Tests references Shop, Shop references Core, and Other stands alone.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
root=$(dirname "$(dirname "$here")")
work=$(cd -P "$(mktemp -d)" && pwd)
trap 'rm -rf "$work"' EXIT
export PATH=$root/build:$PATH DOTNET_NOLOGO=1 DOTNET_CLI_UI_LANGUAGE=en DOTNET_TieredPGO=0 MSBUILDDISABLENODEREUSE=1
export LocalFeed=$root/build/packages NUGET_PACKAGES=$root/build/nuget
export GIT_{AUTHOR,COMMITTER}_NAME=test GIT_{AUTHOR,COMMITTER}_EMAIL=test@example.com
# The version number stays the same from one pack to the next.
rm -rf "$NUGET_PACKAGES"/testtrace.{sdk,msbuild}
# shellcheck source=tests/cli/harness.sh
source "$here/../cli/harness.sh"
# shellcheck source=tests/affected/harness.sh
source "$here/harness.sh"

run_case() {
    scratch=$(mktemp -d "$work/case.XXXXXX")
    export XDG_CACHE_HOME=$scratch/cache
    git init --quiet --initial-branch main "$scratch/my répo"
    cd "$scratch/my répo"
    put .gitignore $'bin/\nobj/'
    msbuild_file Directory.Build.props '<PropertyGroup><TargetFramework>net10.0</TargetFramework><NuGetAudit>false</NuGetAudit></PropertyGroup>'
    project Core
    project Shop "$(reference Core)"
    project Shop.Tests "$(reference Shop)"
    project Other
    commit
    "$1"
    rm -rf "$scratch"
}

run_cases "${1:-*}"
