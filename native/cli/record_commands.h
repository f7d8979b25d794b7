#pragma once

#include "cli/command_line.h"

namespace testtrace {

Action declare_record(Options& options);
Action declare_audit(Options& options);

}  // namespace testtrace
