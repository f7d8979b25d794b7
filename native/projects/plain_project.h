#pragma once

#include <string_view>
#include <vector>

#include "projects/build_files.h"
#include "projects/project.h"

namespace testtrace {

/// Reads a restored and built project whose files leave no doubt about where it builds to, in a thousandth
/// of the time that MSBuild takes. Throws Error for every other project, which is then MSBuild's to read.
std::vector<Project> read_plain_project(const Path& file, std::string_view configuration, BuildFiles& files);

}  // namespace testtrace
