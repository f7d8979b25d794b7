# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables.
# --changed-files with no baseline.

from_changes=(testtrace analyze --solution All.slnx --changed-files ../changes)

# was FILE SCRIPT writes the diff from what the sed script makes of a file to the file as it was built.
was() {
    if diff -U0 --label "a/$1" --label "b/$1" <(sed "$2" "$1") "$1" >../changes; then
        fail "The script changes nothing."
    fi
}

# widens TEXT expects all of Shop.Tests and nothing else to run, for a reason that holds the text.
widens() {
    exits 0 "${from_changes[@]}"
    selected "${shop_tests[@]}"
    logs "Shop.Tests runs whole, TT2003"
    logs "$1"
}

case_a_git_diff_selects_as_a_baseline_does() {
    for options in -U0 -U20 --no-prefix --src-prefix=old/; do
        git diff "$options" >../changes
        exits 0 "${from_changes[@]}"
        selected "${edited_tests[@]}"
    done
    answers '"frontEnd": "pdb"'
}

case_a_diff_may_be_piped_from_any_folder_with_windows_line_ends() {
    cd Shop || return
    exits 0 testtrace analyze --solution ../All.slnx \
        --changed-files <(printf '\xEF\xBB\xBF' && git diff | sed 's/$/\r/')
    selected "${edited_tests[@]}"
}

case_lambdas_state_machines_and_initialisers_are_mapped() {
    for edit in 's/one \* 2/one/:Doubled' 's/return 3/return 4/:Later' 's/floor = 1/floor = 2/:Floor'; do
        was Shop/Price.cs "${edit%:*}"
        exits 0 "${from_changes[@]}"
        selected "Shop.PriceTests.${edit#*:}"
    done
}

case_a_deleted_line_selects_its_method_and_code_that_knows_its_line_number() {
    was Shop/Price.cs '/return gross/i gross++;'
    exits 0 "${from_changes[@]}"
    selected Shop.PriceTests.{Line,Net}
}

case_a_new_test_runs_alone() {
    was Shop.Tests/PriceTests.cs 18,20d
    exits 0 "${from_changes[@]}"
    selected Shop.PriceTests.Floor
}

case_a_declaration_widens_to_the_projects_that_need_it() {
    was Shop/Price.cs 's/Tax = 20/Tax = 19/'
    widens "Shop/Price.cs: a declaration changed near line 7"
    echo Shop/Shop.csproj >../changes
    widens "Shop/Shop.csproj: it may affect the build"
}

case_listed_lines_are_mapped_where_they_hold_only_a_body() {
    printf '%s\n' 'Shop\Price.cs:19-20' >../changes
    exits 0 testtrace analyze --current "$shop_output" --changed-files ../changes
    selected Shop.PriceTests.{Later,Line}
    echo Shop/Price.cs:15 >../changes
    widens "line 15 holds more than a method body"
    echo Shop/Price.cs >../changes
    widens "no lines are given"
}

case_a_stale_build_or_a_missing_pdb_widens() {
    echo Shop/Price.cs:12 >../changes
    rm "$shop_output/Shop.pdb"
    widens "Shop.dll has no portable PDB"
    cp Shop/bin/Release/net10.0/Shop.pdb "$shop_output"
    sed -i 's/Tax - 1/Tax - 2/' Shop/Price.cs
    exits 0 "${from_changes[@]}"
    everything TT2003
    logs "built from another version of it"
}

case_files_that_may_steer_a_build_run_everything() {
    touch appsettings.json
    for entry in "Shop/Gone.cs:no such file" "Directory.Build.props:may affect" "Reports/Footer.md:Reports.csproj may" \
        "appsettings.json:--force-full-run-paths"; do
        echo "${entry%:*}" >../changes
        exits 0 "${from_changes[@]}"
        everything TT2003
        logs "${entry#*:}"
    done
}

case_a_deleted_file_is_not_taken_for_its_namesake() {
    mv Reports/Footer.md .
    git diff --no-prefix -- Reports/Footer.md >../changes
    exits 0 "${from_changes[@]}"
    everything TT2003
    logs "Reports/Footer.md: there is no such file"
}

case_a_readme_selects_nothing_unless_it_is_forced() {
    echo README.md | tee README.md >../changes
    exits 3 "${from_changes[@]}"
    exits 0 "${from_changes[@]}" --force-full-run-paths '**/*.md' --manifest "$baseline"
    everything TT2003
}

case_the_diff_serves_where_the_baseline_is_missing() {
    git diff >../changes
    exits 0 "${from_changes[@]}" --manifest absent.json
    selected "${edited_tests[@]}"
    logs TT1001
}
