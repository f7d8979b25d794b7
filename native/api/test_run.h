#pragma once

#include "api/project.h"
#include "api/watch.h"

namespace testtrace {

/// What the targets must change so that the runner leaves out those of `tests` that are not selected,
/// and reports to `watch` if there is one. Throws Error where that cannot be done without changing what
/// the user asked for.
Fields prepare_run(const Fields& request, const TaskProject& project, std::span<const TestChoice> tests,
                   const std::optional<Watch>& watch);

/// All by which the user narrows the run. Empty if there is nothing.
std::string filter_of(const Fields& request, const TaskProject& project);

}  // namespace testtrace
