# shellcheck shell=bash disable=SC2016,SC2154 # $(...) is MSBuild's, and the harness sets the variables.
# How a changed file reaches projects.

case_a_source_affects_its_project_and_all_that_reference_it() {
    affected
    edit_affects Core/Code.cs Core Shop Shop.Tests
    edit_affects Shop/New/Untracked.cs Shop Shop.Tests
    edit_affects Other/Other.csproj Other
    edit_affects Core/obj/Ignored.cs
}

case_a_commit_that_only_deletes_a_file() {
    git rm --quiet Shop/Code.cs
    commit
    affected Shop Shop.Tests -- --from HEAD~1
}

case_a_moved_file_affects_both_places() {
    put Shop.Tests/Long.cs "$(seq 100)"
    commit
    git mv Shop.Tests/Long.cs Other/
    commit
    affected Other Shop.Tests -- --from HEAD~1
}

case_a_deleted_project_affects_those_that_referenced_it() {
    project Other '<ProjectReference Include="../Co*/*.csproj" />'
    commit
    git rm --quiet -r Core
    affected Other Shop Shop.Tests
}

case_directory_files_affect_the_projects_that_import_them() {
    edit_affects Directory.Build.props "${all[@]}"
    msbuild_file Other/Directory.Build.props ''
    project deep/Alone
    msbuild_file deep/Directory.Build.props ''
    project chained/Heir
    msbuild_file chained/Directory.Build.props \
        "<Import Project=\"\$([MSBuild]::GetPathOfFileAbove('Directory.Build.props', '\$(MSBuildThisFileDirectory)../'))\" />"
    msbuild_file Shop/Directory.Build.props '<Import Project="../$(_DirectoryBuildPropsFile)" />'
    commit
    edit_affects Directory.Build.props Core Heir Shop Shop.Tests
    rm deep/Directory.Build.props
    msbuild_file chained/Directory.Build.targets ''
    affected Alone Heir -- -v
    logs "0 needed MSBuild"
}

case_any_import_counts_even_one_that_is_absent() {
    msbuild_file build/a.props '<PropertyGroup><Next>$(MSBuildThisFileDirectory)more\</Next></PropertyGroup><Import Project="$(Next)b.props" />'
    msbuild_file build/more/b.props "<Import Project=\"local.props\" Condition=\"Exists('local.props')\" />"
    project Other '' "<Import Project=\"../build/a.props\" Condition=\"'\$(Configuration)' == 'Release'\" />"
    commit
    edit_affects build/more/b.props Other
    msbuild_file build/more/local.props ''
    affected Other
    commit
    rm build/more/local.props
    affected Other
}

case_a_file_that_a_condition_tests() {
    project Other '' "<PropertyGroup><Flag>../fl<!-- cut -->ag</Flag><Optimize Condition=\"!Exists('\$(Flag)')\">true</Optimize></PropertyGroup>"
    commit
    edit_affects flag Other
}

case_linked_files_and_globs_outside_the_folder() {
    project Other '<Compile Include="..\shared\*.cs;../Core/../Shop.Tests/Code.cs" /><Content Include="../data/**/a%20b.*" />'
    put shared/One.cs
    commit
    edit_affects shared/One.cs Other
    edit_affects shared/below/Two.cs
    edit_affects Shop.Tests/Code.cs Other Shop.Tests
    edit_affects 'data/x/y/a b.json' Other
    rm shared/One.cs
    affected Other
}

case_a_property_that_no_file_sets_may_be_any_folder() {
    project Other '<Compile Include="$(SolutionDir)shared/Version.cs" /><None Include="$(OutputPath)*.md" />
        <ProjectReference Include="$(SolutionDir)Shop.Tests/Shop.Tests.csproj" />'
    commit
    edit_affects Shop.Tests/Code.cs Other Shop.Tests
    edit_affects some/where/shared/Version.cs Other
    edit_affects README.md
}

case_embedded_resources_and_the_files_of_a_resx() {
    project Other '<EmbeddedResource Include="../art/logo.svg" />'
    put Shop/Texts.resx '<root><data name="Help" type="System.Resources.ResXFileRef, System.Windows.Forms">
        <value>..\art\help.txt;System.String, mscorlib;utf-8</value></data></root>'
    commit
    edit_affects art/logo.svg Other
    edit_affects art/help.txt Shop Shop.Tests
}

case_properties_metadata_and_targets_name_files_too() {
    project Other '<Reference Include="Old"><HintPath>../lib/Old.dll</HintPath></Reference><TestTraceInput Include="../rates" />' \
        '<PropertyGroup><Top>$(MSBuildProjectDirectory)/..</Top><AssemblyOriginatorKeyFile>$(Top)/key.snk</AssemblyOriginatorKeyFile></PropertyGroup>
        <Target Name="Make" BeforeTargets="Build"><Exec Command="sh $(Top)/tools/make.sh --fast" /><MSBuild Projects="../Shop.Tests/*.csproj" /></Target>'
    commit
    for file in lib/Old.dll key.snk tools/make.sh rates/2020/eu.csv; do edit_affects $file Other; done
    edit_affects Shop.Tests/Code.cs Other Shop.Tests
    edit_affects tools/unused.sh
}

case_settings_affect_what_lies_below_them() {
    project area/Inner
    project Other '<Compile Include="../shared/One.cs" />'
    commit
    for name in global.json NuGet.Config nuget.config .editorconfig .globalconfig; do
        edit_affects $name "${all[@]}" Inner
        edit_affects area/$name Inner
    done
    edit_affects shared/.editorconfig Other
    edit_affects shared/global.json
}

case_a_project_owns_its_folder_unless_it_gives_a_part_up() {
    project Other/Nested
    commit
    edit_affects Other/Nested/Code.cs Nested Other
    project Other '<Compile Remove="Nested\**" /><None Remove="Nested\**" /><EmbeddedResource Remove="Nested\**" />'
    commit
    edit_affects Other/Nested/Code.cs Nested
}

case_files_that_no_project_uses_are_reported() {
    put docs/guide.md
    affected
    logs "TT1203: changed, but used by no project: docs/guide.md"
}

case_fsharp_and_visual_basic() {
    LANGUAGE_OF=fs project Maths "<Compile Include=\"Code.fs\" />$(reference Core)"
    LANGUAGE_OF=vb project Forms '<ProjectReference Include="../Maths/Maths.fsproj" />'
    commit
    edit_affects Maths/Code.fs Forms Maths
    edit_affects Core/Code.cs Core Forms Maths Shop Shop.Tests
}

case_references_with_globs_and_properties() {
    project Everything '<ProjectReference Include="../*/*.csproj" Exclude="../Shop*/**;../Core/**" />'
    project Named '<ProjectReference Include="$(Top)Shop.Tests/Shop.Tests.csproj" />' \
        "<PropertyGroup><Top Condition=\"'\$(Top)' == ''\">\$([MSBuild]::NormalizeDirectory(\$(MSBuildThisFileDirectory), '..'))</Top></PropertyGroup>"
    commit
    edit_affects Other/Code.cs Everything Other -- -v
    logs "0 needed MSBuild"
    edit_affects Shop.Tests/Code.cs Everything Named Shop.Tests
    project Everything '<ProjectReference Include="../*/*.csproj" Exclude="../Shop*/**" /><ProjectReference Remove="../Named/*" />'
    commit
    edit_affects Shop.Tests/Code.cs Named Shop.Tests
}

case_a_reference_for_one_target_framework() {
    local frameworks='<PropertyGroup><TargetFramework /><TargetFrameworks>net8.0;net10.0</TargetFrameworks></PropertyGroup>'
    project Older "$(reference Other "Condition=\"'\$(TargetFramework)' == 'net8.0'\"")" "$frameworks"
    project Never "$(reference Other "Condition=\"'\$(TargetFramework)' == 'net48'\"")" "$frameworks"
    project Either "$(reference Other "Condition=\"'\$(TargetFramework)' == 'net48' or true\"")" "$frameworks"
    project Chosen '' "<Choose><When Condition=\"'\$(OS)' == 'Unix'\" /><Otherwise><ItemGroup>$(reference Other)</ItemGroup></Otherwise></Choose>"
    commit
    edit_affects Other/Code.cs Chosen Either Older Other
}

case_marks_line_ends_backslashes_and_case_make_no_difference() {
    printf '\xEF\xBB\xBF<Project Sdk="Microsoft.NET.Sdk">\r\n<ItemGroup>\r\n<projectreference Include="..\\SHOP\\shop.CSPROJ" />\r\n%s</ItemGroup></Project>' \
        '<compile Include="..\Shared\one.cs" />' >Other/Other.csproj
    commit
    edit_affects Shop/Code.cs Other Shop Shop.Tests
    edit_affects shared/One.cs Other
}

case_symbolic_links_and_submodules() {
    put shared/One.cs
    ln -s ../shared Other/linked
    git init --quiet ../library
    (cd ../library && project Vendor && commit)
    git -c protocol.file.allow=always submodule --quiet add "$scratch/library" external
    project Shop.Tests '<ProjectReference Include="../external/Vendor/Vendor.csproj" />'
    commit
    edit_affects shared/One.cs Other
    edit_affects external/Vendor/Code.cs Shop.Tests Vendor
}
