# shellcheck shell=bash disable=SC2154,SC2034 # The scripts that source this set here and work.
# Builds the fuzzers and their seeds under $work.

targets=(diff csharp solution project journal settings pe metadata signatures attributes il pdb baseline recording)
fuzz_packages=(clang-22 libclang-rt-22-dev)
export FUZZ_FIXTURE=$work/fixture
memory_checks='-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS'

# No seed is larger than 64 KiB, so these are far beyond what the work needs.
limits=(-max_len=65536 -timeout=20 -malloc_limit_mb=128 -rss_limit_mb=2048)

# sanitize NAME FLAGS TARGET [CMAKE-OPTION] builds in $work/NAME.
sanitize() {
    CC=clang-22 CXX=clang++-22 cmake -S "$here" -B "$work/$1" -G Ninja -DCMAKE_BUILD_TYPE=Sanitized \
        "-DCMAKE_CXX_FLAGS=-w $2" "${@:4}"
    cmake --build "$work/$1" --target "$3"
}

# Leaves the fixture in $FUZZ_FIXTURE: `before` an edit, and optimised `after` it.
compile_fixture() {
    local side name configuration constants
    for side in before:Debug: after:Release:EDITED; do
        IFS=: read -r name configuration constants <<<"$side"
        dotnet build "$here/fixture/Tests" --configuration "$configuration" --verbosity quiet --disable-build-servers \
            -maxcpucount:1 --artifacts-path "$work/artifacts" "-p:DefineConstants=$constants"
        mkdir -p "$FUZZ_FIXTURE/$name"
        cp "$work/artifacts/bin/Tests/${configuration,,}"/{Tests.dll,Shop.dll,Shop.pdb} "$FUZZ_FIXTURE/$name"
    done
}

# Prints files as one input. targets/target.h has the separator.
join_files() {
    local file
    cat "$1"
    for file in "${@:2}"; do
        printf '\n<<<<next file>>>>\n'
        cat "$file"
    done
}

# write_seeds TARGET FUZZER fills $work/seeds/TARGET with inputs that the target takes all the way through.
write_seeds() {
    local seeds=$work/seeds/$1 side
    rm -rf "$seeds"
    mkdir -p "$seeds"
    [[ ! -d $here/seeds/$1 ]] || cp "$here/seeds/$1"/* "$seeds"
    case $1 in
    csharp) cp "$here"/fixture/*/*.cs "$seeds" ;;
    baseline | recording)
        cp "$here/seeds/version1.json" "$seeds"
        FUZZ_TARGET=$1 FUZZ_WRITE_SEED=$seeds/current.json "$2"
        ;;
    pdb) cp "$FUZZ_FIXTURE/before/Shop.pdb" "$seeds" ;;
    pe | metadata | signatures | attributes | il)
        for side in before after; do
            join_files "$FUZZ_FIXTURE/$side"/{Tests,Shop}.dll >"$seeds/$side"
        done
        ;;
    esac
}
