#pragma once

#include "cli/command_line.h"

namespace testtrace {

Action declare_snapshot(Options& options);
Action declare_analyze(Options& options);
Action declare_explain(Options& options);
Action declare_shards(Options& options);

}  // namespace testtrace
