# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables.
# stored/ has a recorded baseline of the unedited fixture for each version of the format, written by the release
# that brought that version. They are never written again: if a case fails, a hash or the layout changed, and that
# needs a new version and a migration.

# is_whole BASELINE expects its fingerprints, tests and recorded times to be of use.
is_whole() {
    exits 0 testtrace analyze --solution All.slnx --manifest "$1"
    selected "${edited_tests[@]}"
    [[ $(jq -r '[.changedMethods[].fqn] | join(" ")' <<<"$answer") == "Reports.Totals.Sum Shop.Price.Net" ]]
    (($(jq .savedMilliseconds <<<"$answer") > 0))
}

case_each_released_baseline_opens_whole() {
    for stored in "$here"/stored/version-*.json; do
        is_whole "$stored"
        (printf '\xEF\xBB\xBF' && sed 's/$/\r/' "$stored") >../saved.json
        is_whole ../saved.json
        exits 0 testtrace merge "$stored" -o ../rewritten.json
        is_whole ../rewritten.json
    done
}

case_adding_a_project_keeps_the_others_of_an_earlier_version() {
    git -c user.name=Test -c user.email=test@example.invalid commit --quiet --all --message Edited
    exits 0 testtrace snapshot --project Shop.Tests/Shop.Tests.csproj -o HEAD --store ../store
    local file
    file=$(find ../store -name '*.json')
    cp "$here/stored/version-1.json" "$file"
    exits 0 testtrace snapshot --project Shop.Tests/Shop.Tests.csproj -o HEAD --store ../store
    exits 0 testtrace analyze --solution All.slnx --manifest "$file"
    selected Reports.TotalsTests.Sum
}
