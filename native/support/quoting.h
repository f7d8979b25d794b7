#pragma once

#include <span>
#include <string>

namespace testtrace {

/// One line that Windows programs, and .NET on every system, split into exactly these arguments.
std::string join_command_line(std::span<const std::string> arguments);

}  // namespace testtrace
