# shellcheck shell=bash disable=SC2154,SC2034 # The harnesses set the variables.
# What only Windows has: its spellings of paths, and its own .NET SDK.

# Under Wine 8, .NET can die when it finalizes a dynamic method. With this much room it does not collect them.
dotnet_for_windows() {
    DOTNET_GCgen0size=80000000 there "$guests/windows/dotnet/dotnet" "$@" | tr -d '\r'
}

case_backslashes_and_other_letter_case_name_the_same_files() {
    platform=win-x64
    testtrace_here snapshot --solution "$work/earlier/All.slnx" -o baseline.json
    local folder
    folder=$(path_there "$PWD")
    exits 0 testtrace_there analyze --solution "${folder^^}\\ALL.SLNX" --manifest '.\BaseLine.json'
    selected "${edited_tests[@]}"
    exits 0 testtrace_there analyze --project 'shop.tests\shop.tests.csproj' --manifest "${folder,,}\\baseline.json"
    selected Shop.PriceTests.Net
    testtrace_there analyze --solution All.slnx --manifest baseline.json >answer.json
    answer=$(<answer.json)
    selected "${edited_tests[@]}"
}

# VSTest's console does not get to its tests under Wine 8, with or without TestTrace. So this is the other runner.
case_dotnet_test_selects() {
    platform=win-x64
    cp -R "$here/../package/fixture" '../Läden 数'
    cd '../Läden 数/platform' || exit
    # Windows takes the packages that this machine has restored.
    export LOCAL_FEED=$root/build/packages NUGET_PACKAGES=$root/build/nuget
    rm -rf "$NUGET_PACKAGES/testtrace.msbuild"
    dotnet restore MSTestApp
    LOCAL_FEED=Z:$LOCAL_FEED NUGET_PACKAGES=Z:$NUGET_PACKAGES
    exits 0 dotnet_for_windows build MSTestApp --source "$NUGET_PACKAGES" --disable-build-servers '-p:TestTraceSnapshot=..\基.json'
    sed -i 's/Air() => 9/Air() => 8/' ../Shop/Ship.cs
    exits 0 dotnet_for_windows build MSTestApp --no-restore --disable-build-servers

    mkdir "$scratch/marks"
    export MARKS=Z:$scratch/marks
    exits 0 dotnet_for_windows test --project MSTestApp --no-build '-p:TestTraceBaseline=..\基.json'
    [[ -n $(find "$scratch/marks" -name 'air.*') && -z $(find "$scratch/marks" -name 'road.*') ]]
    exits 0 dotnet_for_windows test --project MSTestApp --no-build -p:TestTraceRecord=run.json
    answers 'TT1401: there is no recorder for win-x64'
    [[ -n $(find "$scratch/marks" -name 'road.*') ]]
}
