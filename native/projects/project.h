// What a solution or a set of projects builds, and where.
#pragma once

#include <string>
#include <vector>

#include "build/location.h"
#include "projects/paths.h"

namespace testtrace {

/// One target framework of one project. Paths are absolute.
struct Project {
    Path file;
    std::string framework;
    Path target;  ///< The assembly in its output folder.

    bool is_restored = true;
    bool runs_tests = false;
    std::vector<Path> references;

    std::vector<DeclaredInput> inputs;
    std::vector<std::string> always_run;
};

/// A solution, or else projects. Paths are absolute.
struct ProjectQuery {
    Path solution;
    std::vector<Path> projects;  ///< What they refer to is included.
    std::string configuration;
};

struct ProjectSet {
    std::vector<Project> projects;  ///< In order of file and framework.
    /// Why the files could not simply be read. Empty if they could.
    std::string reason_for_msbuild;
};

/// Throws Error, with MSBuild's message, if the projects cannot be evaluated.
ProjectSet load_projects(const ProjectQuery& query);

}  // namespace testtrace
