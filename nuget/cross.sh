#!/usr/bin/env bash
# Builds the native code of one platform in build/cross/PLATFORM. Further arguments are CMake's targets.
#
#     nuget/cross.sh PLATFORM [TARGET...]
#
# The compiler and the libraries' sources are fetched once, into the user's cache folder.
set -euo pipefail
cd "$(dirname "$0")/.."
platform=${1:?Name a platform, such as osx-arm64.}
cache=${XDG_CACHE_HOME:-$HOME/.cache}/testtrace
zig=${ZIG:-$cache/zig-0.15.2/bin/zig}
sources=$cache/sources
folder=build/cross/$platform

# By the name in native/dependencies.cmake, Debian's source package.
declare -A libraries=([JSON]=nlohmann-json3 [XXHASH]=xxhash [FMT]=fmtlib [PUGIXML]=pugixml
    [LIBDEFLATE]=libdeflate [CLI11]=cli11 [DOCTEST]=doctest)

# With lists of its own, so that it needs no root and leaves the machine's settings alone.
fetch_sources() (
    rm -rf "$sources.part"
    mkdir -p "$sources.part/apt/lists/partial"
    cd "$sources.part"
    sed 's/^Types:.*/Types: deb-src/' /etc/apt/sources.list.d/debian.sources >apt/debian.sources
    local name apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$PWD/apt"
        -o "Dir::State::Lists=$PWD/apt/lists" -o "Dir::Cache=$PWD/apt" -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update
    "${apt[@]}" source --download-only "${libraries[@]}" >/dev/null
    for name in "${!libraries[@]}"; do
        mkdir "$name"
        tar --extract --strip-components=1 --directory "$name" --file "${libraries[$name]}"_*.orig.tar.?z
    done
    rm -r apt ./*.dsc ./*.tar.*
    mv "$sources.part" "$sources"
)

if [[ ! -f $folder/build.ninja ]]; then
    [[ -x $zig ]] || micromamba create --yes --quiet --prefix "$cache/zig-0.15.2" --channel conda-forge zig=0.15.2
    options=()
    # Elsewhere, CMake clones the same versions.
    if [[ -f /etc/apt/sources.list.d/debian.sources ]]; then
        [[ -d $sources ]] || fetch_sources
        for name in "${!libraries[@]}"; do
            options+=("-DFETCHCONTENT_SOURCE_DIR_$name=$sources/$name")
        done
    fi
    cmake -S . -B "$folder" -G Ninja --log-level=WARNING --toolchain native/cross.cmake \
        "-DPLATFORM=$platform" "-DZIG=$zig" "${options[@]}"
fi
cmake --build "$folder" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}" --target all "${@:2}" -- --quiet
