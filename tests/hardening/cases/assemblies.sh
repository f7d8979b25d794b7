# shellcheck shell=bash disable=SC2154 # The harness sets the variables.
# Builds that no compiler writes. Forge/ has each shape, under its name.

# analyze_shape SHAPE compares its two sides, by way of a baseline. If none can be taken, that of a plain build must
# be left as it was, and serves instead.
analyze_shape() {
    local status=0
    testtrace snapshot --input "$shapes/Plain/before" -o "$scratch/shape.json"
    cp "$scratch/shape.json" "$scratch/plain.json"
    bounded testtrace snapshot --input "$shapes/$1/before" -o "$scratch/shape.json" 2>"$scratch/refusal" || status=$?
    if ((status != 0)); then
        grep TT3002 "$scratch/refusal" || fail "The snapshot of $1 ended with status $status."
        cmp "$scratch/shape.json" "$scratch/plain.json"
    fi
    exits 0 bounded testtrace analyze --current "$shapes/$1/after" --manifest "$scratch/shape.json"
}

# followed SHAPE... expects the one test that reaches the edit.
followed() {
    local shape
    for shape; do
        analyze_shape "$shape"
        selected Forged.Suite.Through
    done
}

# refused REASON SHAPE... expects a full run.
refused() {
    local shape
    for shape in "${@:2}"; do
        analyze_shape "$shape"
        everything TT1004
        answers "$1"
    done
}

case_base_types() {
    followed DeepBases
    refused 'too many base types' TooDeepBases CyclicBases
}

case_nested_types() {
    followed DeepNesting
    refused 'nested too deeply' TooDeepNesting CyclicNesting
    refused 'nested in two others' NestedTwice
    refused 'is malformed' CyclicScope
}

case_signatures_and_generics() {
    followed DeepSignature DeepGenerics ExpandingGenerics
    refused 'nested too deeply' TooDeepSignature TooDeepGenerics CyclicSpec
    refused 'refer to each other too often' DoublingSpecs
}

case_interfaces() {
    followed DeepInterfaces CyclicInterfaces
    refused 'nested too deeply' TooDeepInterfaces
    refused 'too many interfaces' DoublingInterfaces ManyInterfaces
    refused 'is no interface' ArrayAsInterface
}

case_type_forwarders() {
    followed DeepForwarders CyclicForwarders
}

case_attribute_values() {
    followed DeepAttribute TooDeepAttribute
}

case_many_members() {
    followed LongCallChain ManyOverrides ManyReferences
}

case_rows_that_share_long_data() {
    followed SharedString
    refused 'name is too long' SharedName
    refused 'same data too often' SharedSignature SharedBody SharedAttribute
}

case_obfuscated() {
    followed ObfuscatedNames UnusualStreams EncryptedPackage
    refused 'unknown opcode' EncryptedCode
}

case_mixed_mode() {
    followed MixedMode
    analyze_shape MixedModeTests
    everything TT1007
}

case_files_that_are_no_assemblies() {
    followed NativeLibrary StrayFiles HalfOfPackage
    refused 'not a PE file' TextForProject
    refused 'ends too early' HalfOfProject
}

case_through_msbuild_every_test_runs() {
    cp "$shapes/TooDeepSignature/after/Tests.dll" "$output/Forged.dll"
    dotnet_test "-p:TestTraceBaseline=$baseline"
    logs 'running all tests, TT1004'
    answers 'succeeded: 2'
}
