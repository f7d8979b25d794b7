# shellcheck shell=bash disable=SC2016,SC2154 # $(...) is MSBuild's, and the harness sets the variables.
# Projects that only MSBuild can read.

# Other takes a reference and files from places that a string function works out.
make_other_opaque() {
    project Other "<ProjectReference Include=\"\$(Wanted)\" Condition=\"'\$(TargetFramework)' == 'net8.0'\" /><Compile Include=\"\$(Shared)/**/*.cs\" />" \
        "<PropertyGroup><TargetFramework /><TargetFrameworks>net8.0;net10.0</TargetFrameworks><Name>SHARED</Name>
        <Shared>../\$(Name.ToLower())</Shared></PropertyGroup><Import Project=\"../build/*.props\" />"
    msbuild_file build/a.props "<PropertyGroup><Wanted>\$([System.String]::Concat('../Core/', 'Core.csproj'))</Wanted></PropertyGroup>"
    put shared/deep/One.cs
    commit
}

case_a_deleted_import_whose_path_only_msbuild_knows() {
    project Other '' "<Import Project=\"\$(MSBuildProjectName.ToLower())/../../more.props\" Condition=\"'\$(OS)' == 'None'\" />"
    msbuild_file more.props ''
    commit
    rm more.props
    affected Other
}

case_an_opaque_project_is_evaluated_once_even_on_another_sdk() {
    put global.json '{"sdk": {"version": "3.1.100", "rollForward": "disable"}}'
    make_other_opaque
    edit_affects Core/Code.cs "${all[@]}" -- -v
    logs "1 needed MSBuild, of which 0 were in the cache"
    [[ $log != *TT1202* ]]
    edit_affects Shop/Code.cs Shop Shop.Tests -- -v
    logs "of which 1 were in the cache"
    rm shared/deep/One.cs
    affected Other
    undo

    sed -i 's/Core/Shop/g' build/a.props
    commit
    edit_affects Shop/Code.cs Other Shop Shop.Tests
}

case_a_project_that_cannot_be_evaluated_is_affected() {
    put Shop/Shop.csproj '<Project'
    project Lost '' '<Import Project="missing.props" />'
    commit
    affected
    edit_affects Other/Code.cs Lost Other Shop.Tests -- --exclude-output Shop.csproj
    logs "TT1202: Lost/Lost.csproj counts as affected"
    logs missing.props
}

case_msbuild_settles_which_projects_hold_tests() {
    msbuild_file Directory.Build.targets "<ItemGroup Condition=\"\$(MSBuildProjectName.EndsWith('er'))\"><PackageReference Include=\"xunit\" /></ItemGroup>"
    affected Other Shop.Tests -- --tests-only
}

case_the_answers_hold_all_that_the_project_graph_implies() {
    dotnet build "$here/Oracle" --configuration Release --output "$root/build/oracle" --verbosity quiet --disable-build-servers
    LANGUAGE_OF=fs project Maths '<Compile Include="Code.fs;..\shared\Two.fs" /><ProjectReference Include="../S*p/*.csproj" />'
    project Web '<Content Include="$(Top)/data/**/*.*" /><ProjectReference Include="$(Top)/Maths/Maths.fsproj" />' \
        '<Import Project="../parts/Parts.projitems" />'
    msbuild_file parts/Parts.projitems '<ItemGroup><Compile Include="$(MSBuildThisFileDirectory)Part.cs" /></ItemGroup>'
    sed -i 's|<NuGetAudit>|<Top>$([System.IO.Directory]::GetParent($(MSBuildThisFileDirectory)).FullName)</Top>&|' Directory.Build.props
    for file in shared/Two.fs data/a/LICENSE parts/Part.cs; do put $file; done
    make_other_opaque
    exits 0 "$here/compare.sh" .
    # Here the answers are no wider either.
    [[ $answer =~ implies\ ([0-9]+).*have\ ([0-9]+) ]]
    ((BASH_REMATCH[1] == BASH_REMATCH[2]))
}
