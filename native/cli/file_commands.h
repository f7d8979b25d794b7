// The commands that read and write only TestTrace's own files.
#pragma once

#include "cli/command_line.h"

namespace testtrace {

Action declare_report(Options& options);
Action declare_merge(Options& options);

}  // namespace testtrace
