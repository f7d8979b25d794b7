# shellcheck shell=bash disable=SC2016,SC2154 # $(...) is MSBuild's, and the harness sets the variables.
# Effective package versions.

central=Directory.Packages.props

# Shop takes the package Json, and Other takes Log.
use_central_versions() {
    msbuild_file $central "<PropertyGroup><ManagePackageVersionsCentrally>true</ManagePackageVersionsCentrally>${2:-}</PropertyGroup>
        <ItemGroup><PackageVersion Include=\"Json\" Version=\"1.0\" /><PackageVersion Include=\"Log\" Version=\"2.0\" />${1:-}</ItemGroup>"
    project Shop "$(reference Core)<PackageReference Include=\"json\" />"
    project Other '<PackageReference Include="Log" />'
    commit
}

case_a_central_version_that_is_changed_added_or_removed() {
    use_central_versions
    replace_affects $central 1.0 1.1 Shop Shop.Tests
    replace_affects $central '<PackageVersion Include="Log" Version="2.0" />' '' Other
    replace_affects $central '</ItemGroup>' '<PackageVersion Include="Unused" Version="1" /></ItemGroup>'
    project Core '<PackageReference Include="Late" />'
    commit
    replace_affects $central '</ItemGroup>' '<PackageVersion Include="Late" Version="1" /></ItemGroup>' Core Shop Shop.Tests
    sed -i 's/2\.0/2.1/' $central
    exits 0 testtrace describe
    answers "the version of Log changed"
    git add .
    git show HEAD:$central >$central
    affected Other -- --uncommitted staged
}

case_any_other_edit_of_the_central_file_affects_all() {
    use_central_versions
    replace_affects $central true false "${all[@]}"
    replace_affects $central '"2.0" />' '"2.1" /><GlobalPackageReference Include="Lint" Version="1" />' "${all[@]}"
    rm $central
    affected "${all[@]}"
}

case_a_project_that_overrides_the_version_is_spared() {
    use_central_versions
    project Own '<PackageReference Include="Log" VersionOverride="3.0" />'
    project Sometimes "<PackageReference Include=\"Log\" /><PackageReference Update=\"Log\" VersionOverride=\"3.0\" Condition=\"'\$(CI)' != ''\" />"
    commit
    replace_affects $central 2.0 2.1 Other Sometimes
    replace_affects Own/Own.csproj 3.0 3.1 Own
}

case_a_conditional_version() {
    use_central_versions "<PackageVersion Update=\"Log\" Version=\"8.0.1\" Condition=\"'\$(TargetFramework)' == 'net8.0'\" />"
    project Older '<PackageReference Include="Log" />' '<PropertyGroup><TargetFramework /><TargetFrameworks>net8.0;net10.0</TargetFrameworks></PropertyGroup>'
    commit
    replace_affects $central 8.0.1 8.0.2 Older
    replace_affects $central net8.0 net10.0 Older Other
}

case_nested_central_files() {
    use_central_versions
    msbuild_file legacy/$central "<Import Project=\"../$central\" /><ItemGroup><PackageVersion Update=\"Log\" Version=\"0.9\" /></ItemGroup>"
    project legacy/Old '<PackageReference Include="Log" /><PackageReference Include="Json" />'
    commit
    replace_affects $central 2.0 2.1 Other
    replace_affects $central 1.0 1.1 Old Shop Shop.Tests
    replace_affects $central '<PackageVersion Include="Log" Version="2.0" />' '' Old Other
    replace_affects legacy/$central 0.9 0.8 Old
}

case_a_version_in_a_property() {
    use_central_versions '<PackageVersion Include="A" Version="$(AVersion)" /><PackageVersion Include="B" Version="$(Version)" />
        <PackageVersion Include="C" Version="$(CVersion)" />' \
        '<BaseVersion>4.0</BaseVersion><AVersion>$(BaseVersion).1</AVersion><Version>5.0</Version><CVersion>6.0</CVersion><Title>$(CVersion)</Title>'
    project Other '<PackageReference Include="A" />'
    commit
    replace_affects $central 4.0 4.1 Other
    replace_affects $central 5.0 5.1 "${all[@]}"
    replace_affects $central 6.0 6.1 "${all[@]}"
}

case_a_transitively_pinned_version_and_lock_files() {
    use_central_versions '<PackageVersion Include="Deep" Version="7.0" />' \
        '<CentralPackageTransitivePinningEnabled>true</CentralPackageTransitivePinningEnabled>'
    replace_affects $central 7.0 7.1 Other Shop Shop.Tests
    put Other/packages.lock.json '{"dependencies": {"net10.0": {"Log": {}}}}'
    put Shop/packages.lock.json '{"dependencies": {"net10.0": {"Json": {}, "Deep": {}}}}'
    commit
    replace_affects $central 7.0 7.1 Shop Shop.Tests
    edit_affects Other/packages.lock.json Other
}
