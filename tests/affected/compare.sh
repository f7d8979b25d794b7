#!/usr/bin/env bash
# Checks the command against MSBuild's ProjectGraph, in a git work tree with no changes, which it edits and restores.
#
#     [SAMPLE=200] [SKIP=REGEX] tests/affected/compare.sh REPOSITORY [OPTION...]
#
# It takes the files that MSBuild gives an owner: all imports, all that a project takes from outside its folder, and
# SAMPLE of the others. Each in turn gets a line added, and then is deleted. The answer must hold the owners and all
# that reference them. SKIP leaves out projects that MSBuild cannot load, and the options go to the command.
set -euo pipefail
build=$(cd "$(dirname "$0")/../../build" && pwd)
cd -P "$1"
[[ -z $(git status --porcelain) ]] || { echo "$PWD has changes" >&2 && exit 2; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

git ls-files '*.csproj' '*.fsproj' '*.vbproj' | { grep -vE "${SKIP:-^$}" || true; } | "$build/oracle/Oracle" owners |
    awk -F '\t' -v root="$PWD/" 'FILENAME != "-" { tracked[root $0]; next } $1 in tracked' <(git -c core.quotePath=false ls-files) - >"$work/pairs"

awk -F '\t' '{ folder = $2; sub(/[^\/]*$/, "", folder) } index($1, folder) != 1 || $1 ~ /\.(props|targets)$/ { print $1 }' \
    "$work/pairs" | sort -u >"$work/files"
cut -f 1 "$work/pairs" | sort -u | comm -23 - "$work/files" | shuf -n "${SAMPLE:-200}" --random-source=<(yes) >"$work/sample"

# implied FILE prints the projects that own it, and those that own those.
implied() {
    awk -F '\t' -v start="$1" '
        function visit(file, owners, count, i) {
            count = split(owners_of[file], owners, "\t")
            for (i = 2; i <= count; i++) if (!(owners[i] in seen)) { seen[owners[i]]; print owners[i]; visit(owners[i]) }
        }
        { owners_of[$1] = owners_of[$1] "\t" $2 }
        END { visit(start) }' "$work/pairs" | sort
}

tried=0 missed=0 wanted=0 answered=0
while read -r file; do
    implied "$file" >"$work/wanted"
    for edit in add delete; do
        # What a project that imports a deleted file does is an error or another project, and the graph has neither.
        [[ $edit == add || ! $file =~ (proj|props|targets|projitems)$ ]] || continue
        if [[ $edit == add ]]; then echo >>"$file"; else rm "$file"; fi
        { "$build/testtrace" affected --quiet --dry-run --format text --exclude-discovery "${SKIP:-}" "${@:2}" || true; } | sort >"$work/answer"
        git checkout --quiet -- ":(literal)$file"
        if comm -23 "$work/wanted" "$work/answer" | sed "s|^|missed for $edit of $file: |" | grep .; then
            missed=$((missed + 1))
        fi
        tried=$((tried + 1)) wanted=$((wanted + $(wc -l <"$work/wanted"))) answered=$((answered + $(wc -l <"$work/answer")))
    done
done < <(cat "$work/files" "$work/sample")
echo "$(cat "$work/files" "$work/sample" | wc -l) files, $tried edits, $missed with a miss; MSBuild implies $wanted projects in all, and the answers have $answered"
((tried > 0 && missed == 0))
