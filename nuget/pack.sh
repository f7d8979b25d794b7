#!/usr/bin/env bash
# Leaves one package for each project of nuget/ in build/packages.
#
#     nuget/pack.sh                    for this machine, whose command is left at build/testtrace
#     nuget/pack.sh --all-platforms    for all that docs/platforms.md lists
set -euo pipefail
shopt -s nullglob
cd "$(dirname "$0")/.."

case ${1:-} in
'')
    [[ -f build/build.ninja ]] || cmake -S . -B build -G Ninja --log-level=WARNING
    cmake --build build --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}" -- --quiet
    builds=(build)
    ;;
--all-platforms)
    builds=(build/cross/{linux,linux-musl,win,osx}-{x64,arm64})
    for build in "${builds[@]}"; do
        echo "Building ${build##*/}"
        nuget/cross.sh "${build##*/}"
    done
    ;;
*)
    echo "usage: nuget/pack.sh [--all-platforms]" >&2
    exit 2
    ;;
esac

version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "${builds[0]}/CMakeCache.txt")
dotnet build msbuild/Runtime --configuration Release --verbosity quiet --disable-build-servers
rm -rf build/stage build/packages
for build in "${builds[@]}"; do
    cmake --install "$build" --prefix build/stage --strip >/dev/null
done
for project in nuget/*/*.csproj; do
    dotnet pack "$project" --output build/packages --verbosity quiet --disable-build-servers "-p:Version=$version"
done
