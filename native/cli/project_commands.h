#pragma once

#include "cli/command_line.h"

namespace testtrace {

Action declare_affected(Options& options);
Action declare_describe(Options& options);

}  // namespace testtrace
