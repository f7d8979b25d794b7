// Hearing how tests ended in a run that `dotnet test` conducts. A logger for VSTest
// (msbuild/Runtime/ResultLogger.cs) and an extension for the platform (msbuild/hooks/Platform.cs) write one
// file in the same form. Each line has tabs between its fields:
//
//     Passed | Failed | Skipped, seconds, class, method, and the fully qualified name or the id
//     Error    the runner logged an error
//     Done     the run came to its end
#pragma once

#include "runners/vstest.h"
#include "select/outcomes.h"

namespace testtrace {

/// The run that is like `run`, but reports to `folder` and sets `variables` (`NAME=value`) for the tests.
VSTestRun watch(VSTestRun run, const Path& folder, const Path& hooks, std::span<const std::string> variables);

/// The argument that makes a platform application report to `folder`.
std::string watching_argument(const Path& folder);

Outcomes read_results(const Path& folder);

}  // namespace testtrace
