# shellcheck shell=bash disable=SC2154 # The harnesses set the variables.
# The native code of each platform, against what this machine's own build answers.

each_the_unit_tests_pass() {
    exits 0 there "$root/build/cross/$platform/unit_tests"
    answers 'SUCCESS'
}

each_a_baseline_travels_both_ways() {
    local build=(--solution "$work/earlier/All.slnx")
    testtrace_here snapshot "${build[@]}" -o "$scratch/from here.json"
    testtrace_there snapshot "${build[@]}" -o "$scratch/from 彼処.json"
    cmp "$scratch/from here.json" "$scratch/from 彼処.json"
    exits 0 testtrace_there analyze --solution All.slnx --manifest "$scratch/from here.json"
    selected "${edited_tests[@]}"
    exits 0 testtrace_here analyze --solution All.slnx --manifest "$scratch/from 彼処.json"
    selected "${edited_tests[@]}"
}

each_large_assemblies_get_the_same_fingerprints() {
    local sdk
    sdk=$(dirname "$(realpath "$(command -v dotnet)")")/sdk/$(dotnet --version)
    cp "$sdk"/Roslyn/bincore/Microsoft.CodeAnalysis.dll "$sdk"/FSharp/FSharp.Core.dll "$shop_output"
    rm "$shop_output"/*.deps.json
    testtrace_here snapshot --input "$shop_output" -o "$scratch/here.json"
    testtrace_there snapshot --input "$shop_output" -o "$scratch/there.json"
    (($(stat --format=%s "$scratch/here.json") > 200000))
    cmp "$scratch/here.json" "$scratch/there.json"
}

each_a_diff_is_mapped_to_methods() {
    diff --unified --label a/Shop/Price.cs --label b/Shop/Price.cs "$work/earlier/Shop/Price.cs" Shop/Price.cs >../edit.diff || true
    exits 0 testtrace_there analyze --solution All.slnx --changed-files ../edit.diff
    selected Shop.PriceTests.Net
}

# ask OPERATION CHECKOUT NAME VALUE
ask() {
    exits 0 there "$root/build/cross/$platform/call_library" "$(library)" Operation "$1" TargetFramework net10.0 \
        Project "$(path_there "$2/Shop.Tests/Shop.Tests.csproj")" StartupDirectory "$(path_there "$2")" \
        TargetPath 'bin\Release\net10.0\Shop.Tests.dll' IntermediateOutputPath 'obj\Release' Source PriceTests.cs "${@:3}"
}

each_the_library_loads_and_selects() {
    ask select "$PWD" Baseline ../基.json
    answers 'TT1001: there is no baseline at '
    ask snapshot "$work/earlier" Snapshot "$(path_there "$scratch/基.json")"
    ask select "$PWD" Baseline '..\基.json'
    answers 'running 1 of 5 tests'
}

each_the_supervisor_pins_a_hang_and_a_crash() {
    mkdir ../ran
    SCRIPT='Cart.Add=hang Cart.Pay=abort' RAN=$scratch/ran \
        exits 1 testtrace_there test "$work/unruly/vstest/Xunit2/bin/Release/net10.0/Xunit2Tests.dll" -t 15
    answers 'HUNG Shop.Cart.Add'
    answers 'CRASHED Shop.Cart.Pay'
    answers '5 passed'
}

each_a_recording_has_traces_only_where_the_recorder_is_tested() {
    exits 0 testtrace_there record --project "$work/earlier/Shop.Tests/Shop.Tests.csproj" -o ../run.json
    if [[ $platform == linux-x64 ]]; then
        logs '5 with a trace'
    else
        logs "TT1401: there is no recorder for $platform"
    fi
    exits 0 testtrace_there analyze --project Shop.Tests/Shop.Tests.csproj --manifest ../run.json
    selected Shop.PriceTests.Net
}
