#pragma once

#include <string_view>
#include <vector>

#include "support/files.h"

namespace testtrace {

struct Solution {
    Path file;  ///< For a solution filter, the solution behind it.
    std::vector<Path> projects;
};

/// Whether it is named as a `.sln`, `.slnx` or `.slnf` file.
bool is_solution(const Path& file);

/// All that such a file lists, whatever it builds. Throws Error if it is damaged.
Solution read_solution(const Path& file);

/// The projects of a `.sln` or `.slnx` file that builds each of them in `configuration` for any CPU.
/// Throws Error for every other solution, which is then MSBuild's to read.
std::vector<Path> read_plain_solution(const Path& solution, std::string_view configuration);

}  // namespace testtrace
