// Narrowing a run of a Microsoft.Testing.Platform application. Each framework takes its own options.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "runners/arguments.h"
#include "runners/runsettings.h"
#include "select/selection.h"
#include "support/files.h"

namespace testtrace {

struct PlatformRun {
    Path assembly;
    Path folder;  ///< The working directory, against which the application resolves its arguments.
    std::vector<std::string> arguments;
    bool may_run_nothing = false;  ///< Exit code 8, "no test ran", is no failure.
};

/// Looks where the platform does, in the same order.
RunSettings user_settings(const Arguments& arguments, const Path& folder);

/// The run that is like `run`, but leaves out the tests that are not selected. Throws Error where that
/// cannot be done without changing what the user asked for.
PlatformRun narrow(PlatformRun run, std::span<const TestChoice> tests, const Path& scratch);

}  // namespace testtrace
