# shellcheck shell=bash disable=SC2016,SC2154 # $(...) is MSBuild's, and the harness sets the variables.
# Text that nests deeply, or that makes much work of few bytes.

case_a_solution_filter_that_nests_deeply() {
    echo '<Solution><Project Path="Tests/Tests.csproj" /></Solution>' >All.slnx
    echo "{\"solution\": {\"path\": \"All.slnx\", \"projects\": [\"Tests/Tests.csproj\"],
        \"more\": $(repeat 300000 '[')$(repeat 300000 ']')}}" >All.slnf
    exits 0 bounded testtrace affected --solution All.slnf --from HEAD~1 --dry-run --format text
    answers Tests.csproj
}

case_a_solution_that_nests_deeply() {
    echo "<Solution>$(repeat 200000 '<Folder>')<Project Path=\"Tests/Tests.csproj\" />$(repeat 200000 '</Folder>')</Solution>" >All.slnx
    exits 0 bounded testtrace affected --solution All.slnx --from HEAD~1 --dry-run --format text
    answers Tests.csproj
}

case_a_deps_file_that_nests_deeply() {
    sed -i "1r /dev/stdin" "$output/Tests.deps.json" <<<"\"more\": $(repeat 300000 '[')$(repeat 300000 ']'),"
    exits 0 bounded testtrace analyze "${project[@]}" --manifest "$baseline"
    selected Shop.PriceTests.Net
}

# No condition holds, so MSBuild has little to do. Taking every branch gives 32 values of 16 KiB, and their products.
case_properties_that_multiply_are_left_to_msbuild() {
    echo "<Project Sdk=\"Microsoft.NET.Sdk\"><PropertyGroup>
        $(repeat 31 "<Long Condition=\"false\">%d$(repeat 16000 x)</Long>")
        $(repeat 5000 '<Both>$(Long)$(Long)</Both>')
        </PropertyGroup></Project>" >Shop/Shop.csproj
    XDG_CACHE_HOME=$scratch exits 0 bounded testtrace affected --dry-run --format text --verbose
    answers Tests.csproj
    logs '1 needed MSBuild'
}

case_a_long_chain_of_versions_affects_all_that_import_it() {
    echo "<Project><PropertyGroup><V0Version>1</V0Version>$(repeat 30000 '<V%dVersion>$(V%dVersion)</V%dVersion>')
        </PropertyGroup></Project>" >Directory.Packages.props
    commit
    sed -i 's/>1</>2</' Directory.Packages.props
    exits 0 bounded testtrace affected --dry-run --format text
    answers Shop.csproj
}

case_a_glob_with_many_stars() {
    echo Shop/Price.cs >"$scratch/list"
    exits 0 bounded testtrace analyze "${project[@]}" --changed-files "$scratch/list" \
        --force-full-run-paths "$(repeat 60 '**/')Other.cs" "$(repeat 60 '**/')Price.cs"
    everything TT2003
    answers 'Price.cs of --force-full-run-paths'
}

# maps_source TEXT REASON adds a line to Price.cs, and expects the diff to mean a full run. The build must have
# compiled the file as it is for its text to be read, so the line is one that the diff removes.
maps_source() {
    printf -- '--- a/Shop/Price.cs\n+++ b/Shop/Price.cs\n@@ -5,1 +4,0 @@\n-%s\n' "$1" >"$scratch/diff"
    exits 0 bounded testtrace analyze "${project[@]}" --changed-files "$scratch/diff"
    everything TT2003
    answers "$2"
}

case_source_that_nests_deeply_or_goes_on_and_on() {
    maps_source "$(repeat 300000 'class C {')$(repeat 300000 '}')" 'a declaration changed'
    maps_source "$(repeat 100000 '$"{')" 'nested too deeply'
    maps_source "$(repeat 1000000 '$')" 'too long a prefix'
    maps_source "$(repeat 300000 'a ')operator$(repeat 300000 ' =')" 'too long'
}
