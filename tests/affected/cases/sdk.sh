# shellcheck shell=bash disable=SC2016,SC2154 # $(...) is MSBuild's, and the harness sets the variables.
# TestTrace.Sdk through real `dotnet`.

# traversal FILE XML
traversal() {
    put nuget.config "<configuration><packageSources><add key=\"local\" value=\"$LocalFeed\" /></packageSources></configuration>"
    put "$1" "<Project Sdk=\"TestTrace.Sdk/$(testtrace --version)\">$2</Project>"
}

show='<Target Name="Show"><Message Importance="high" Text="$(TestTraceProjectCount):[@(ProjectReference->&apos;%(Filename)%(Mark)&apos;)]" /></Target>'

# shows TEXT OPTION...
shows() {
    exits 0 dotnet msbuild dirs.proj -t:Show "${@:2}"
    answers "$1"
}

case_the_sample_builds_the_affected_projects_and_runs_their_affected_tests() {
    git rm --quiet -r .
    mkdir samples build
    tar -C "$root/samples" --exclude=bin --exclude=obj -c Shop Traversal | tar -C samples -x
    ln -s "$LocalFeed" build/packages
    put .gitignore $'bin/\nobj/\n/build/'
    commit
    local run=(dotnet test samples/Traversal/dirs.proj -p:TestTraceSince=main -maxcpucount:1)
    exits 0 "${run[@]}"
    answers "0 of 6 projects affected"
    built

    sed -i 's|</Project>|<ItemGroup><TestTraceAlwaysRun Include="*.LightParcel*" /></ItemGroup>&|' samples/Shop/tests/Shop.Domain.Tests/*.csproj
    commit
    sed -i 's/Add(Kettle, 2)/Add(Kettle, 3)/' samples/Shop/tests/Shop.Domain.Tests/ShippingTests.cs
    exits 0 "${run[@]}"
    answers "1 of 6 projects affected"
    answers "Shop.Domain.Tests (net10.0): running 2 of 11 tests"
    built Shop.Domain Shop.Domain.Tests
}

case_it_prunes_only_with_a_base() {
    traversal dirs.proj "<ItemGroup><ProjectReference Include=\"Shop*/*.csproj;Other/*.csproj\" Mark=\"!\" /></ItemGroup>$show"
    commit
    put Shop.Tests/New.cs
    shows '3:['
    shows '3:[' -p:TestTraceSince=last-run
    shows '1:[Shop.Tests!]' -p:TestTraceFrom=HEAD
    shows '3:[' -p:TestTraceSince=nowhere
    answers "building all projects, TT1201: git does not know nowhere"
    exits 1 dotnet msbuild dirs.proj -t:Show -p:TestTraceSince=main -p:TestTraceUncommitted=some
    answers "TT3001: TestTraceUncommitted is one of"
}

case_hooks_assumed_changes_and_a_filter_by_properties() {
    project Shop "$(reference Core)" '<PropertyGroup><Ships>yes</Ships></PropertyGroup>'
    msbuild_file filter.targets "<Target Name=\"Filter\" AfterTargets=\"TestTraceFindAffected\"><ItemGroup>
        <ProjectReference Remove=\"@(TestTraceAffectedProject->WithMetadataValue('Ships', 'no'))\" /></ItemGroup></Target>$show"
    traversal dirs.proj '<PropertyGroup><CustomAfterTestTraceTargets>$(MSBuildThisFileDirectory)filter.targets</CustomAfterTestTraceTargets></PropertyGroup>
        <ItemGroup><TestTraceAssumeChanges Include="Core" /><TestTraceProjectProperty Include="Ships" Default="no" /></ItemGroup>'
    shows '3:[Shop]'
}

case_a_nested_traversal_is_restored_and_built() {
    traversal dirs.proj '<ItemGroup><ProjectReference Include="Core/Core.csproj;area/dirs.proj" /></ItemGroup>'
    traversal area/dirs.proj '<ItemGroup><ProjectReference Include="../Other/*.csproj;../Shop/*.csproj" /></ItemGroup>'
    commit
    put Other/New.cs
    exits 0 dotnet build dirs.proj -p:TestTraceSince=main -maxcpucount:1
    built Other
    [[ -f Other/bin/Debug/net10.0/Other.dll ]]
}
