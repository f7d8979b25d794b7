# shellcheck shell=bash disable=SC2154 # The harnesses set the variables.
# What the packages hold, also for the platforms that cannot be run.

case_each_file_is_for_the_platform_of_its_folder() {
    local platform file files
    local -A kinds=([linux-x64]='ELF*x86-64' [linux-arm64]='ELF*aarch64' [win-x64]='PE32+*x86-64' [win-arm64]='PE32+*Aarch64'
        [osx-x64]='Mach-O*x86_64' [osx-arm64]='Mach-O*arm64')
    for platform in "${packed[@]}"; do
        mapfile -t files < <(find "$work"/{MSBuild,Sdk,Tool} -path "*/$platform/*" -type f -name '*testtrace*')
        ((${#files[@]} >= 4)) || fail "$platform has only ${files[*]}"
        for file in "${files[@]}"; do
            # shellcheck disable=SC2053 # A pattern is meant.
            [[ $(file --brief "$file") == ${kinds[${platform/-musl/}]}* ]] || fail "$(file "$file")"
        done
    done
}

case_linux_needs_glibc_2_17_and_nothing_else() {
    local files
    mapfile -t files < <(find "$work"/{MSBuild,Tool} -type f -name '*testtrace*' -regex '.*/linux-\(x64\|arm64\)/.*')
    exits 0 readelf --dynamic --version-info "${files[@]}"
    [[ $(grep -o 'GLIBC_2\.[0-9]*' <<<"$answer" | sort --version-sort | tail -n 1) == GLIBC_2.17 ]]
    [[ -z $(awk '/NEEDED/ && !/lib(c|m|dl|rt|pthread)\.so|ld-linux/' <<<"$answer") ]]
}

case_windows_needs_only_its_own_libraries() {
    exits 0 objdump --private-headers "$work"/MSBuild/build/runtimes/win-x64/native/testtrace* "$work"/Tool/tools/net10.0/win-x64/*.exe
    answers KERNEL32
    [[ -z $(awk '/DLL Name/ && !/api-ms-win-|(KERNEL32|WS2_32|ADVAPI32|ntdll)\.dll/' <<<"$answer") ]]
}

case_the_notices_have_their_texts() {
    local package text texts
    for package in MSBuild Sdk Tool; do
        cd "$work/$package" || exit
        [[ -s README.md && -s LICENSE ]]
        mapfile -t texts < <(sed '/the machine that built it/q' THIRD-PARTY-NOTICES.md | grep -o '[A-Za-z0-9.-]*\.txt')
        ((${#texts[@]} > 6))
        for text in "${texts[@]}"; do
            [[ -s licences/$text ]] || fail "$package lacks $text"
        done
    done
}

case_the_tool_installs_the_command_of_its_platform() {
    export NUGET_PACKAGES=$scratch/packages DOTNET_CLI_HOME=$scratch/home
    dotnet tool install TestTrace.Tool --tool-path ../tools --source "$root/build/packages"
    [[ $(realpath ../tools/testtrace) == */linux-x64/testtrace ]]
    exits 3 ../tools/testtrace analyze --current "$shop_output" --baseline "$shop_output"
}

case_a_tool_with_no_command_for_its_platform_says_so() {
    cp -R "$work/Tool/tools" ..
    exits 0 dotnet ../tools/net8.0/any/TestTrace.Tool.dll --version
    rm -r ../tools/net10.0/linux-x64
    exits 1 dotnet ../tools/net8.0/any/TestTrace.Tool.dll --version
    logs 'TT1005: the package has no command for linux-x64'
}

case_msbuild_with_no_library_for_its_platform_runs_every_test() {
    cp -R "$work/MSBuild/build" ..
    local test=(dotnet test Shop.Tests -c Release --no-build "-p:TestTraceBaseline=$baseline" --logger 'console;verbosity=normal'
        "-p:CustomAfterMicrosoftCommonTargets=$scratch/build/TestTrace.MSBuild.targets")
    testtrace_here snapshot --solution "$work/earlier/All.slnx" -o "$baseline"
    exits 0 "${test[@]}"
    passed Net
    rm -r ../build/runtimes/linux-x64
    exits 0 "${test[@]}"
    answers 'TT1005: the native library did not load: the package has none for linux-x64'
    passed "${shop_tests[@]##*.}"
}

# The suites look for what they test in the build/ beside them.
case_the_packed_recorder_passes_its_suite() {
    cp -R "$root/tests" ..
    cp -R "$work/Tool/tools/net10.0/linux-x64" ../build
    exits 0 ../tests/record/run.sh
    answers 'PASS record/selection is exact'
    [[ $answer != *FAIL* ]]
}

case_a_fresh_clone_runs_the_demo() {
    git clone --quiet "file://$root" ../clone
    exits 0 ../clone/samples/demo.sh
    [[ $answer =~ running\ [1-9][0-9]*\ of\ [0-9]+\ tests ]]
}
