// Narrowing a run of `dotnet test` under VSTest, through a copy of the user's runsettings.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "select/selection.h"
#include "support/files.h"

namespace testtrace {

struct VSTestRun {
    Path settings;                       ///< `--settings`, or RunSettingsFilePath. May be empty.
    std::string filter;                  ///< `--filter`. The runner combines it with the settings itself.
    std::vector<std::string> overrides;  ///< The `Section.Setting=value` arguments after `--`.
    bool skip = false;                   ///< No test host needs to start.
};

/// The run that is like `run`, but leaves out the tests that are not selected. Throws Error where that
/// cannot be done without changing what the user asked for.
VSTestRun narrow(VSTestRun run, std::span<const TestChoice> tests, const Path& scratch);

}  // namespace testtrace
