# shellcheck shell=bash disable=SC2154,SC2034 # The harness of tests/cli sets answer, and the cases use all.
# The words in which the cases are written, beside those of tests/cli.

all=(Core Other Shop Shop.Tests)

# put FILE [TEXT]
put() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "${2:-}" >"$1"
}

msbuild_file() {
    put "$1" "<Project>$2</Project>"
}

# project NAME [ITEMS [MORE_XML]]
project() {
    put "$1/${1##*/}.${LANGUAGE_OF:-cs}proj" "<Project Sdk=\"Microsoft.NET.Sdk\">${3:-}<ItemGroup>${2:-}</ItemGroup></Project>"
    put "$1/Code.${LANGUAGE_OF:-cs}"
}

reference() {
    echo "<ProjectReference Include=\"../$1/$1.csproj\" ${2:-} />"
}

commit() {
    git add --all
    git commit --quiet --allow-empty --message step
}

# affected NAME... [-- OPTION...] expects exactly these projects.
affected() {
    local wanted=() actual
    while (($# > 0)) && [[ $1 != -- ]]; do
        wanted+=("$1")
        shift
    done
    exits "$((${#wanted[@]} > 0 ? 0 : 166))" testtrace affected --dry-run --format text "${@:2}"
    actual=$(sed -n 's|^/.*/\(.*\)\..*proj$|\1|p' <<<"$answer" | sort)
    [[ $actual == "$(printf '%s\n' "${wanted[@]}" | sort)" ]] || fail "Affected are ${actual//$'\n'/ }, not ${wanted[*]}"
}

# edit_affects FILE NAME... adds a line to a file, which may be new, checks the answer, and takes the line back.
edit_affects() {
    mkdir -p "$(dirname "$1")"
    echo >>"$1"
    affected "${@:2}"
    undo
}

# replace_affects FILE OLD NEW NAME...
replace_affects() {
    local text
    text=$(<"$1")
    [[ $text == *"$2"* ]] || fail "$1 lacks $2"
    put "$1" "${text/"$2"/"$3"}"
    affected "${@:4}"
    undo
}

undo() {
    git reset --quiet --hard
    git clean --quiet --force -d
}

# built NAME... expects exactly these projects to have been restored or built.
built() {
    local actual
    actual=$(find . -name obj -prune -printf '%h\n' | sed 's|.*/||' | sort)
    [[ $actual == "$(printf '%s\n' "$@" | sort)" ]] || fail "Built are ${actual//$'\n'/ }, not $*"
}
