// The commands that tell of the runs that `test` has recorded.
#pragma once

#include "cli/command_line.h"

namespace testtrace {

Action declare_stats(Options& options);
Action declare_regressions(Options& options);
Action declare_clear(Options& options);

}  // namespace testtrace
