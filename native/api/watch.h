// A run whose results TestTrace wants to know: one that records, a shadow run, or one since the last run.
#pragma once

#include "api/project.h"
#include "select/selection.h"

namespace testtrace {

struct Watch {
    std::vector<std::string> variables;  ///< For the test process, as `NAME=value`.
};

/// `selection` is that of all shards. Throws Error.
Watch begin_watch(const TaskProject& project, const Selection& selection);

/// The lines to print, of which there are none if no watch began. Never throws.
std::vector<std::string> end_watch(const TaskProject& project, std::string_view filter);

}  // namespace testtrace
