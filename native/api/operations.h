// What the MSBuild task can ask for.
// The names of a request are those that msbuild/Task/RunTestTrace.cs sends.
#pragma once

#include "select/common_work.h"
#include "support/fields.h"

namespace testtrace {

/// The request's `Operation` is one of these:
///
///     snapshot   adds the project to a baseline
///     select     selects tests, and prepares the run of the request's `Runner`, if it has one
///     finish     takes in the results of that run
///     clean      removes what the projects of one command shared
///     prune      is in prune.h
///
/// A selection answers `SelectedCount`, `TotalCount` and `Partial`.
/// Where it answers `Changed` too, the run takes:
///
///     vstest     `Skip`, or `Settings` and each `Override`
///     platform   the `Command` and `Arguments` that `dotnet test` is to start
///     bridge     the `Arguments` for the InvokeTestingPlatform target
///
/// Each `Summary` is a line to print, and each `Later` an operation to ask for when the command ends. Any
/// operation may answer `ErrorCode` and `Error` instead, which fail the build.
Fields execute(const Fields& request, const CommonWork& common);

}  // namespace testtrace
