#pragma once

#include "support/fields.h"

namespace testtrace {

/// The operation `prune`, which msbuild/Task/FindAffectedProjects.cs sends. It answers each `Line` to show.
/// Unless all projects are to be built it answers `Pruned`, and for each one to build a `Project`, its
/// `Reason`, and a `Value` for each `Property` that was asked for. A mistake answers `ErrorCode` and `Error`.
Fields prune(const Fields& request);

}  // namespace testtrace
