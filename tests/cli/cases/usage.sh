# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables.
# Help, mistakes, logs, and the tool's package.

# refuses TEXT ARGUMENT...
refuses() {
    exits 1 testtrace "${@:2}"
    answer_is ""
    logs "error: TT3001"
    logs "$1"
}

case_help_and_version() {
    exits 0 testtrace --version
    [[ -f $build/packages/TestTrace.Tool.$answer.nupkg ]]
    exits 0 testtrace --help
    answers explain
    exits 0 testtrace analyze '-?'
    answers "--changed-files FILE"
}

case_a_mistake_is_an_error_with_a_suggestion() {
    refuses "give a command"
    refuses "did you mean analyze?" analyse
    refuses "did you mean --manifest?" analyze --solution All.slnx --mainfest=a.json
    refuses "did you mean --output?" snapshot --input . --ouput a.json
    refuses "did you mean filter-lines?" analyze "${against_baseline[@]}" --format filterlines
    refuses "did you mean Shop.Tests?" analyze "${against_baseline[@]}" --assembly Shop.Test
    refuses "not 'junit'" analyze "${against_baseline[@]}" --test-framework junit
    refuses "-1 is below 0" analyze "${against_baseline[@]}" --max-filter-clauses=-1
    refuses "give one of" analyze "${against_baseline[@]}" --current .
    refuses "there is no file $PWD/Al.slnx" analyze --solution Al.slnx
    refuses "there is no file" analyze --solution All.slnx --changed-files absent.diff
    refuses "--output" snapshot --solution All.slnx
}

case_logs_follow_the_level() {
    exits 0 testtrace analyze "${against_baseline[@]}" --quiet
    [[ -z $log ]]
    exits 0 testtrace -v analyze "${against_baseline[@]}"
    logs "Shop.Tests: 1 of 5 tests"
}

case_colour_is_for_terminals() {
    local explain="testtrace explain Net --solution All.slnx --manifest $baseline"
    exits 0 env TERM=xterm NO_COLOR= script --quiet --return --command "$explain" /dev/null
    answers $'\e[1m'
    exits 0 env TERM=xterm NO_COLOR=1 script --quiet --return --command "$explain" /dev/null
    [[ $answer != *$'\e'* ]]
    exits 0 env TERM=xterm NO_COLOR= bash -c "$explain"
    [[ $answer != *$'\e'* ]]
}

case_an_answer_that_cannot_be_written_is_an_error() {
    exits 1 bash -c 'testtrace analyze "$@" >/dev/full' bash "${against_baseline[@]}"
    logs "standard output cannot be written"
}

case_the_tool_installs_and_runs_through_dnx() {
    export NUGET_PACKAGES=$scratch/packages DOTNET_CLI_HOME=$scratch/home
    local feed=(--source "$build/packages")
    dotnet tool install TestTrace.Tool --tool-path ../tools "${feed[@]}"
    exits 0 ../tools/testtrace analyze "${against_baseline[@]}"
    selected "${edited_tests[@]}"
    exits 0 dotnet dnx TestTrace.Tool --yes "${feed[@]}" -- analyze "${against_baseline[@]}"
    selected "${edited_tests[@]}"
    # What SDK 8 starts.
    exits 3 dotnet ../tools/.store/testtrace.tool/*/*/*/tools/net8.0/any/TestTrace.Tool.dll \
        analyze --current "$shop_output" --baseline "$shop_output"
    selected
}
