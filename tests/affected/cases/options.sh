# shellcheck shell=bash disable=SC2016,SC2154 # $(...) is MSBuild's, and the harness sets the variables.
# The range, the choice of projects, and the output.

case_since_starts_at_the_merge_base_and_from_at_the_tip() {
    git branch work
    put Other/OnMain.cs
    commit
    git checkout --quiet work
    put Shop.Tests/OnWork.cs
    commit
    affected Shop.Tests -- --since main
    affected Other Shop.Tests -- --from main
    exits 1 testtrace affected --since mian
    logs "git does not know mian"

    git clone --quiet --depth 1 --no-single-branch "file://$PWD" ../shallow
    exits 1 testtrace affected -p ../shallow --since origin/main
    logs "git fetch --unshallow"
}

case_what_is_uncommitted() {
    put Shop.Tests/Committed.cs
    commit
    put Other/Staged.cs
    git add .
    put Shop/Untracked.cs
    affected Shop.Tests -- --from HEAD~1 --uncommitted none
    affected Other Shop.Tests -- --from HEAD~1 --uncommitted Staged
    affected Other Shop Shop.Tests
}

case_assumed_changes_replace_the_diff() {
    put Other/New.cs
    affected Shop Shop.Tests -- --assume-changes shop
    affected Other Shop.Tests -- --assume-changes 'Shop.Tests\Shop.Tests.csproj' "$PWD/Other/Other.csproj"
    exits 1 testtrace affected --assume-changes Shoop
    logs "no project has the name or path 'Shoop'"
    rm -rf .git
    affected Shop.Tests -- --assume-changes Shop.Tests
}

case_exclusion_does_not_hide_dependents() {
    put Core/New.cs
    affected Shop.Tests -- --exclude-output '(?i)/(core|shop)\.csproj$'
    affected Core Shop -- --exclude-discovery 'Tests'
    affected -- --exclude-output csproj
}

case_ignored_projects_are_found_on_request() {
    echo scratch/ >>.gitignore
    project scratch/Try '<ProjectReference Include="../../Other/Other.csproj" />'
    commit
    put Other/New.cs
    affected Other
    affected Other Try -- --no-gitignore
}

case_each_kind_of_filter_file() {
    put All.slnx '<Solution><Folder Name="/a/"><Project Path="Shop/Shop.csproj" /></Folder><Project Path="Core\Core.csproj" /></Solution>'
    printf '\xEF\xBB\xBF\r\nMicrosoft Visual Studio Solution File, Format Version 12.00\r\n%s\r\nEndProject\r\n' \
        'Project("{9A19103F-16F7-4668-BE54-9A1E7A4F7556}") = "Shop", "Shop\Shop.csproj", "{1}"' >All.sln
    put filters/Some.slnf '{"solution": {"path": "..\\All.slnx", "projects": ["Shop\\Shop.csproj"]}}'
    put dirs.proj '<Project Sdk="Microsoft.Build.Traversal"><ItemGroup><ProjectReference Include="*/dirs.proj" /></ItemGroup></Project>'
    put filters/dirs.proj '<Project Sdk="Microsoft.Build.Traversal/4.1.82"><ItemGroup>
        <ProjectReference Include="../S*/*.csproj" Exclude="../*.Tests/**" /></ItemGroup></Project>'
    commit
    put Core/New.cs
    put Other/New.cs
    for file in All.slnx All.sln filters/Some.slnf dirs.proj; do
        affected Core Shop -- --filter-file-path $file
        logs "TT1204: changed, but not among the chosen projects: Other/Other.csproj"
    done
    affected Core Shop -- -p Shop
    for file in Bad.{sln,slnx,slnf,proj}; do
        put "$file" '{'
        exits 1 testtrace affected --filter-file-path "$file"
        logs "$file"
    done
}

case_test_projects_only() {
    project Checks "$(reference Core)<PackageReference Include=\"xunit.v3\" />"
    project Helpers "$(reference Core)<PackageReference Include=\"NUnit\" />" '<PropertyGroup><IsTestProject>false</IsTestProject></PropertyGroup>'
    project Heir "$(reference Helpers)"
    commit
    edit_affects Core/Code.cs Checks Heir Shop.Tests -- --tests-only
    msbuild_file Checks/Directory.Build.props '<PropertyGroup><IsTestProject>false</IsTestProject></PropertyGroup>'
    affected Checks -- --tests-only
    project Pinned '<PackageReference Include="MSTest" /><TestTraceAlwaysRun Include="*.Db*" />'
    commit
    affected Pinned -- --tests-only
    affected
}

case_the_formats() {
    put All.slnx '<Solution><Project Path="Shop.Tests/Shop.Tests.csproj" /><Project Path="R&amp;D;1/R&amp;D;1.csproj" /></Solution>'
    project 'R&D;1' "$(reference Shop)"
    commit
    exits 166 testtrace affected
    [[ ! -e affected.proj ]]
    put Shop/New.cs
    exits 0 testtrace affected --dry-run
    answers '<Project Sdk="Microsoft.Build.Traversal/4.1.82">'
    answers "<ProjectReference Include=\"$PWD/R%26D%3B1/R%26D%3B1.csproj\" />"
    [[ ! -e affected.proj ]]

    for _ in first second; do
        (cd Core && exits 0 testtrace affected -f text json slnf slnx --output-dir out --output-name set --filter-file-path ../All.slnx &&
            [[ $log != *TT1203* ]])
    done
    diff out/set.txt <(printf '%s\n' "$PWD"/{'R&D;1/R&D;1',Shop.Tests/Shop.Tests,Shop/Shop}.csproj)
    jq -e --arg path "$PWD/R&D;1/R&D;1.csproj" 'length == 3 and .[0] == {Name: "R&D;1", FilePath: $path}' out/set.json
    jq -e '.solution == {path: "../All.slnx", projects: ["R&D;1\\R&D;1.csproj", "Shop.Tests\\Shop.Tests.csproj"]}' out/set.slnf
    grep -F '<Project Path="../R&amp;D;1/R&amp;D;1.csproj" />' out/set.slnx
}

case_describe_gives_the_reasons_and_writes_nothing() {
    exits 166 testtrace describe
    put Shop/New.cs
    put notes.md
    exits 0 testtrace affected describe
    answer_is "2 of 4 projects affected, 2 files changed

Changed projects
  Name  Path              Reason
  Shop  Shop/Shop.csproj  Shop/New.cs changed

Affected projects
  Name        Path                          Reason
  Shop.Tests  Shop.Tests/Shop.Tests.csproj  references Shop/Shop.csproj

Changed files that no project uses
  notes.md"
    [[ ! -e affected.proj ]]
    exits 0 testtrace affected --explain -f json
    jq -e '.[0].Reason == "references Shop/Shop.csproj"' affected.json
}

case_mistakes_are_errors() {
    local line
    while read -r line; do
        read -ra words <<<"${line%%:*}"
        exits 1 testtrace affected "${words[@]}"
        logs "${line#*: }"
    done <<'END'
--format jsno: did you mean json
--format slnf: needs --filter-file-path
--uncommitted some: one of all, staged, none
--exclude-output (: is not a regular expression
--since main --from main: not both
--filter-file-path None.sln: there is no file
-p nowhere: there is no folder
-p ..: is not in a git repository
END
}
