// The builds that hold tests, from a solution or a set of projects.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "projects/project.h"
#include "select/notice.h"

namespace testtrace {

struct TestBuild {
    BuildLocation location;
    std::vector<std::string> always_run;
    std::optional<Notice> unusable;  ///< Why there is nothing to analyse.

    /// The projects that it needs to build, and the others. Both are empty where projects are not known.
    std::vector<Project> needed;
    std::vector<Project> unrelated;

    Project project;  ///< Empty for an output folder.
};

/// One for each test project and target framework, or for `framework` alone unless that is empty. Each
/// starts as a copy of `common`.
std::vector<TestBuild> test_builds(const std::vector<Project>& projects, const ProjectQuery& query,
                                   std::string_view framework, const BuildLocation& common);

}  // namespace testtrace
