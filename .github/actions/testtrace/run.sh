#!/usr/bin/env bash
# The step of action.yml that runs tests. Its inputs come as MODE, BASE and ARGUMENTS.
set -euo pipefail
export TestTraceStore=$RUNNER_TEMP/testtrace/store TestTraceReportDirectory=$RUNNER_TEMP/testtrace/reports
rm -rf "$TestTraceReportDirectory"

case $MODE in
record) export TestTraceRecord=HEAD ;;
test) export TestTraceSince=$BASE ;;
*) echo "The mode is record or test, not '$MODE'." >&2 && exit 1 ;;
esac
mapfile -t words < <(tr -d '\r' <<<"$ARGUMENTS" | sed '/^\s*$/d')

status=0
dotnet test "${words[@]}" || status=$?
if [[ $MODE == test && -d $TestTraceReportDirectory ]] && command -v testtrace >/dev/null; then
    testtrace report "$TestTraceReportDirectory" --format markdown >>"$GITHUB_STEP_SUMMARY"
fi
exit $status
