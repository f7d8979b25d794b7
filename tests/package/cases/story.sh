# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables.
# Cases that build, each in a checkout of its own.

test_first_build_in_another_checkout() {
    own_checkout
    git init --quiet
    edit 'Air() => 9' 'Air() => 7'
    exits 0 dotnet test vstest/NUnit "-p:TestTraceBaseline=$checkout/baseline.json"
    ran "${air[@]}"
}

test_explicit_tests_start_only_when_asked_for() {
    own_checkout
    git init --quiet
    edit 'Rail() => 5' 'Rail() => 6'
    exits 0 dotnet test vstest/NUnit "-p:TestTraceBaseline=$checkout/baseline.json"
    ran
    selects vstest/NUnit --filter Name=Manual
    ran explicit
    selects vstest/NUnit --filter 'FullyQualifiedName~.A.|Name=Manual'
    ran air.A.One road.A.Two

    cd platform || exit
    exits 0 dotnet test --project TUnit "-p:TestTraceBaseline=$checkout/baseline.json"
    ran
    selects TUnit --treenode-filter '/*/*/*/Manual'
    ran explicit
}

test_declared_inputs_without_git() {
    own_checkout
    echo 1 | tee "$scratch/rates.txt" >"$scratch/schema.txt"
    cat >Directory.Build.targets <<'TARGETS'
<Project><ItemGroup><TestTraceInput Include="..\..\..\rates.txt" Tests="*.A.Two;*.B.One" /></ItemGroup></Project>
TARGETS
    exits 0 dotnet build vstest/NUnit -p:TestTraceSnapshot=ide.json -p:BuildingByReSharper=true
    [[ ! -e ide.json ]]

    export TestTraceInput=../schema.txt BASELINE=out/base.json
    exits 1 dotnet test vstest/NUnit --no-build -p:TestTraceSnapshot=$BASELINE -p:TestTraceInput=../shcema.txt
    says 'shcema.txt: is a TestTraceInput'
    exits 0 dotnet test vstest/NUnit --no-build -p:TestTraceSnapshot=$BASELINE
    ran "${everything[@]}"

    # A report that one run leaves in the checkout is no change for the next.
    selects vstest/NUnit -p:TestTraceReportDirectory=reports
    echo 2 >"$scratch/rates.txt"
    selects vstest/NUnit -p:TestTraceReportDirectory=reports
    says 'running 2 of'
    ran road.A.Two road.B.One
    echo 2 >"$scratch/schema.txt"
    selects vstest/NUnit
    ran "${everything[@]}"
}

test_sdk_8() {
    sdk=${XDG_CACHE_HOME:-$HOME/.cache}/testtrace/dotnet-8
    if [[ ! -d $sdk ]]; then
        command -v micromamba || { echo 'it needs micromamba, to install the SDK' && exit 77; }
        micromamba create --yes --quiet --prefix "$sdk" --channel conda-forge dotnet-sdk=8
    fi
    export DOTNET_ROOT=$sdk/lib/dotnet PATH=$sdk/lib/dotnet:$PATH
    [[ $(dotnet --version) == 8.* ]]
    own_checkout
    sed -i 's/net10\.0/net8.0/' Directory.Build.props
    sed -i 's/net8.0;net10.0;net472/net8.0/' vstest/Multi/Multi.csproj
    # With this SDK's compiler, TUnit overlooks tests that are marked through an alias.
    sed -i 's/\[Check\b/[Test/; s/\[Table\b/[Test/' Shared/Names.cs platform/TUnit/Special.cs
    exits 0 dotnet build vstest/Multi -p:TestTraceSnapshot=baseline.json
    exits 0 dotnet build platform/TUnit -p:TestTraceSnapshot=baseline.json
    edit 'Air() => 9' 'Air() => 8'
    exits 0 dotnet test vstest/Multi -p:TestTraceBaseline=baseline.json
    ran air.older
    says 'running 1 of 2 tests'
    # Version 2 of the platform has a bridge mode on this SDK alone.
    exits 0 dotnet test platform/TUnit -p:TestTraceBaseline=baseline.json -p:TestingPlatformDotnetTestSupport=true
    ran "${air[@]}" prerequisite
}
