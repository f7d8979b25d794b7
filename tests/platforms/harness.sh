# shellcheck shell=bash disable=SC2154,SC2034 # run.sh sets root, work and platform, and the cases use the rest.
# How a program of another platform is started. The other words are in ../cli/harness.sh.

packed=({linux,linux-musl,win,osx}-{x64,arm64})
runnable=({linux,linux-musl}-{x64,arm64} win-x64)
guests=${XDG_CACHE_HOME:-$HOME/.cache}/testtrace/guests
export WINEPREFIX=$guests/wine WINEDEBUG=-all

# .NET for Windows, and musl's loader for Arm64.
install_guests() {
    mkdir -p "$guests/apt/lists/partial"
    [[ -d $guests/windows ]] || micromamba create --yes --quiet --prefix "$guests/windows" --channel conda-forge \
        --platform win-64 --no-deps dotnet-runtime=10 dotnet-sdk=10 >/dev/null
    [[ -d $guests/musl ]] || (
        cd "$guests/apt" || exit
        local apt=(apt-get -qq -o APT::Architectures=arm64 -o APT::Architecture=arm64 -o "APT::Sandbox::User=$(id -un)"
            -o Dir::Etc::SourceParts=/dev/null -o Dir::Etc::SourceList=/etc/apt/sources.list.d/debian.sources
            -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD")
        "${apt[@]}" update
        "${apt[@]}" download musl:arm64
        dpkg-deb --extract musl_*.deb "$guests/musl"
    )
    [[ -d $WINEPREFIX ]] || wineboot >/dev/null 2>&1
}

# there PROGRAM ARGUMENT... starts a program of $platform, which is named without `.exe`.
there() {
    local limit=(timeout 300)
    case $platform in
    win-x64) DOTNET_ROOT=Z:$guests/windows/dotnet WINEPATH=Z:$guests/windows/dotnet "${limit[@]}" wine "$1.exe" "${@:2}" </dev/null ;;
    linux-arm64) QEMU_LD_PREFIX=/usr/aarch64-linux-gnu TESTTRACE_EMULATOR=qemu-aarch64 "${limit[@]}" qemu-aarch64 "$@" ;;
    linux-musl-arm64) QEMU_LD_PREFIX=$guests/musl TESTTRACE_EMULATOR=qemu-aarch64 "${limit[@]}" qemu-aarch64 "$@" ;;
    *) "${limit[@]}" "$@" ;;
    esac
}

# The packed command of $platform.
testtrace_there() {
    there "$work/Tool/tools/net10.0/$platform/testtrace" "$@"
}

# The command that this machine's own compiler built.
testtrace_here() {
    "$root/build/testtrace" "$@"
}

# The file that MSBuild loads on $platform.
library() {
    find "$work/MSBuild/build/runtimes/$platform/native" -name '*testtrace-[0-9]*'
}

# Prints the path as programs of $platform write it.
path_there() {
    if [[ $platform == win-* ]]; then echo "Z:${1//\//\\}"; else echo "$1"; fi
}
