#!/usr/bin/env bash
# Leaves the native command at build/testtrace, and one package for each project of nuget/ in build/packages.
set -euo pipefail
shopt -s nullglob
cd "$(dirname "$0")/.."

[[ -f build/build.ninja ]] || cmake -S . -B build -G Ninja --log-level=WARNING
cmake --build build --parallel "$(getconf _NPROCESSORS_ONLN)" -- --quiet

version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' build/CMakeCache.txt)
dotnet build msbuild/Runtime --configuration Release --verbosity quiet --disable-build-servers
rm -rf build/packages
for project in nuget/*/*.csproj; do
    dotnet pack "$project" --output build/packages --verbosity quiet --disable-build-servers "-p:Version=$version"
done
