# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables.
# Finding the builds.

# add_to PROJECT XML
add_to() {
    sed -i "s|</Project>|$2</Project>|" "$1"
}

case_an_output_folder_is_compared_with_a_baseline_or_a_folder() {
    exits 0 testtrace analyze --current "$shop_output/" --baseline "$work/earlier"
    selected Shop.PriceTests.Net
    exits 0 testtrace snapshot --input "$work/earlier" -o ../earlier.json
    cp -R "$shop_output" ../current
    exits 0 testtrace analyze --current ../current --manifest ../earlier.json
    selected Shop.PriceTests.Net
}

case_plain_files_and_msbuild_give_the_same_answer() {
    dotnet new sln --format sln --name All
    dotnet sln All.sln add ./*/*.csproj
    for source in "--solution All.slnx" "--solution All.sln" \
        "--project Shop.Tests/Shop.Tests.csproj Reports.Tests/Reports.Tests.csproj"; do
        read -ra source <<<"$source"
        rm -f Directory.Build.rsp
        exits 0 testtrace analyze "${source[@]}" --manifest "$baseline" --format filter-lines -v
        logs "read the project files"
        local plain=$answer
        touch Directory.Build.rsp
        exits 0 testtrace analyze "${source[@]}" --manifest "$baseline" --format filter-lines -v
        logs "asked MSBuild"
        answer_is "$plain"
        answers "=Shop.PriceTests.Net"
    done
}

case_plain_imports_are_followed() {
    # shellcheck disable=SC2016 # These are MSBuild's properties.
    echo '<Project><Import Project="$([MSBuild]::GetPathOfFileAbove(Directory.Build.props, $(MSBuildThisFileDirectory)..))" />
        <Import Project="..\shared.props" /></Project>' >Shop.Tests/Directory.Build.props
    echo '<Project></Project>' >shared.props
    exits 0 testtrace analyze "${against_baseline[@]}" -v
    logs "read the project files"
    selected "${edited_tests[@]}"
    add_to shared.props '<PropertyGroup><OutDir>elsewhere/</OutDir></PropertyGroup>'
    exits 0 testtrace analyze "${against_baseline[@]}"
    logs "there is no $PWD/Shop.Tests/elsewhere/Shop.Tests.dll"
}

case_a_custom_output_path_outweighs_a_stale_default() {
    # shellcheck disable=SC2016 # These are MSBuild's properties.
    add_to Shop.Tests/Shop.Tests.csproj \
        '<PropertyGroup><OutputPath>$(SolutionDir)../out/$(Configuration)</OutputPath></PropertyGroup>'
    mkdir -p ../out/Release
    cp -R "$shop_output" ../out/Release
    exits 0 testtrace analyze "${against_baseline[@]}" --format filter-lines
    answers "$scratch/out/Release/net10.0/Shop.Tests.dll"$'\tVsTest\tFullyQualifiedName=Shop.PriceTests.Net'
}

case_each_target_framework_is_a_build() {
    add_to Shop.Tests/Shop.Tests.csproj \
        '<PropertyGroup><TargetFramework /><TargetFrameworks>net8.0;net10.0</TargetFrameworks></PropertyGroup>'
    exits 0 testtrace analyze "${against_baseline[@]}"
    everything TT1004
    logs "net8.0/Shop.Tests.dll"
    exits 0 testtrace analyze "${against_baseline[@]}" -f net10.0
    selected "${edited_tests[@]}"
    exits 1 testtrace analyze "${against_baseline[@]}" -f net9.0
    logs "they target net10.0, net8.0"
}

case_items_in_a_project_pin_tests_and_declare_inputs() {
    add_to Shop.Tests/Shop.Tests.csproj \
        '<PropertyGroup><TestTraceAlwaysRun>*.Floor</TestTraceAlwaysRun></PropertyGroup>'
    add_to Directory.Build.props '<ItemGroup><TestTraceAlwaysRun Include="Shop.*.Doub*" /></ItemGroup>'
    add_to Shop.Tests/Shop.Tests.csproj \
        '<ItemGroup><TestTraceInput Include="../../data.txt" Tests="*.Line;*.Later" /></ItemGroup>'
    exits 0 testtrace snapshot --solution All.slnx -o ../now.json
    touch ../data.txt
    exits 0 testtrace analyze --solution All.slnx --manifest ../now.json
    selected Shop.PriceTests.{Doubled,Floor,Later,Line}
}

case_a_project_that_is_not_built_runs_everything_and_is_left_out_of_a_snapshot() {
    rm -r Reports.Tests/{bin,obj}
    exits 0 testtrace analyze "${against_baseline[@]}"
    everything TT1004
    exits 0 testtrace snapshot --solution All.slnx -o ../now.json
    logs "Reports.Tests.csproj has not been restored"
    cp -R "$work"/checkout/Reports.Tests/{bin,obj} Reports.Tests
    exits 0 testtrace analyze --solution All.slnx --manifest ../now.json
    selected "${reports_tests[@]}"
    exits 1 testtrace snapshot --solution All.slnx -c Debug -o debug.json
    [[ ! -e debug.json ]]
}

case_a_broken_project_gives_the_message_of_msbuild() {
    echo '<Project' >Shop/Shop.csproj
    exits 0 testtrace analyze "${against_baseline[@]}"
    everything TT1004
    logs MSB4025
}
