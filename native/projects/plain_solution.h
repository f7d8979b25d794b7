#pragma once

#include <string_view>
#include <vector>

#include "support/files.h"

namespace testtrace {

/// The projects of a `.sln` or `.slnx` file that builds each of them in `configuration` for any CPU.
/// Throws Error for every other solution, which is then MSBuild's to read.
std::vector<Path> read_plain_solution(const Path& solution, std::string_view configuration);

}  // namespace testtrace
