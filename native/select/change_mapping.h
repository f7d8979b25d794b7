// What changed in a build, from its sources alone.
#pragma once

#include <span>

#include "diff/change_list.h"
#include "select/select.h"
#include "select/test_builds.h"

namespace testtrace {

/// Throws Error, with the file and the reason, for a change whose effects may go beyond the methods and
/// files that can be named. `root` is where the project files are looked for.
KnownChanges map_changes(const TestBuild& build, std::span<const LocatedChange> changes, const Path& root);

}  // namespace testtrace
