// Checking the promise on the user's own suite. Methods are broken in memory, so no file changes.
#pragma once

#include "cli/recorded_run.h"

namespace testtrace {

struct AuditSize {
    std::size_t methods = 20;
    std::size_t alone = 20;
    std::size_t seed = 1;
};

/// Prints what it finds, and returns whether that is nothing. `baseline` must be of these very builds.
bool run_audit(std::span<const TestBuild> builds, const Path& baseline, RunSetup setup, const AuditSize& size,
               const Console& console);

}  // namespace testtrace
