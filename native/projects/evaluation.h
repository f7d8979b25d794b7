#pragma once

#include <vector>

#include "projects/project.h"

namespace testtrace {

/// Asks one `dotnet msbuild` process about all projects, and builds nothing. Throws Error with its message.
std::vector<Project> evaluate_projects(const ProjectQuery& query);

}  // namespace testtrace
