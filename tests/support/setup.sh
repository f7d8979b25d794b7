# shellcheck shell=bash
# Installs what a fresh Debian 12 machine lacks. Sourced by tests/run.sh and samples/demo.sh.

build_packages=(g++ cmake ninja-build git nlohmann-json3-dev libxxhash-dev libfmt-dev libpugixml-dev
    libcli11-dev libdeflate-dev)
test_packages=(doctest-dev jq clang-format clang-tidy-22 shellcheck)

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

install_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian, so nothing is installed. Have the equivalents of: $*" >&2
        return
    fi
    local package missing=()
    for package; do
        [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    if ((${#missing[@]} > 0)); then
        echo "Installing ${missing[*]}"
        as_root apt-get update -qq
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
    fi
}

# Debian has no .NET SDK, so a missing one comes from conda-forge, into the folder $1.
install_dotnet() {
    if dotnet --list-sdks 2>/dev/null | grep -q '^10\.'; then
        return
    fi
    if ! command -v micromamba >/dev/null; then
        echo "Install the .NET 10 SDK, or micromamba so that this script can, and run it again." >&2
        return 1
    fi
    [[ -d $1 ]] || micromamba create --yes --quiet --prefix "$1" --channel conda-forge dotnet=10
    export DOTNET_ROOT=$1/lib/dotnet PATH=$1/lib/dotnet:$PATH
}

set_up_to_build() {
    install_packages "${build_packages[@]}"
    install_dotnet "${XDG_CACHE_HOME:-$HOME/.cache}/testtrace/dotnet-10"
    export DOTNET_NOLOGO=1
}

set_up_to_test() {
    install_packages "${build_packages[@]}" "${test_packages[@]}"
    set_up_to_build
}
