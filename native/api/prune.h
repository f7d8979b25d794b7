#pragma once

#include "support/fields.h"

namespace testtrace {

/// The operation `prune`, which msbuild/Task/FindAffectedProjects.cs sends. It answers a `Summary` and each
/// `Notice`, and for each project to build a `Project`, its `Reason`, and one `Value` for each `Property`
/// that was asked for. `Pruned` is false if all are to be built. A mistake answers `ErrorCode` and `Error`.
Fields prune(const Fields& request);

}  // namespace testtrace
