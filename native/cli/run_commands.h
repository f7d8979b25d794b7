// The commands that start test processes.
#pragma once

#include "cli/command_line.h"

namespace testtrace {

Action declare_test(Options& options);
Action declare_list(Options& options);
Action declare_isolate(Options& options);

}  // namespace testtrace
