#pragma once

#include "cli/console.h"
#include "cli/request.h"

namespace testtrace {

/// Throws UsageError, NotExpressible, or Error if the answer cannot be written.
ExitCode run_command(const Request& request, const Console& console);

}  // namespace testtrace
