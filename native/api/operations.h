// What the MSBuild task can ask for. The names of a request are those that msbuild/Task/RunTestTrace.cs
// sends.
#pragma once

#include "support/fields.h"

namespace testtrace {

/// The request's `Operation` is one of these:
///
///     snapshot   adds the project to a baseline
///     select     selects tests, and prepares no run
///     vstest     selects, and answers `Skip`, or `Settings` and each `Override`
///     platform   selects, and answers the `Command` and `Arguments` that `dotnet test` is to start
///     bridge     selects, and answers the `Arguments` for the InvokeTestingPlatform target
///     clean      removes what the projects of one command shared
///     prune      finds the affected projects, as api/prune.h says
///
/// `Later` names an operation to ask for when the build ends. A selection answers `Summary`, `SelectedCount`,
/// `TotalCount` and `Partial`. The run changes only if it is partial. Any operation may answer `ErrorCode`
/// and `Error` instead, which fail the build.
Fields execute(const Fields& request);

}  // namespace testtrace
