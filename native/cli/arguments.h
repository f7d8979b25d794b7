#pragma once

#include <optional>

#include "cli/request.h"

namespace testtrace {

/// Nothing if the user asked for help or the version, which has then been printed. Throws UsageError.
std::optional<Request> parse_arguments(int count, const char* const* arguments);

}  // namespace testtrace
