// What a solution or a set of projects builds, and where.
#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "build/location.h"
#include "projects/paths.h"

namespace testtrace {

/// The properties that bear on how `dotnet test` starts a project's tests.
inline constexpr auto run_property_names = std::to_array<std::string_view>(
    {"RunSettingsFilePath", "VSTestSetting", "VSTestTestCaseFilter", "RunArguments", "RunWorkingDirectory",
     "TestingPlatformDotnetTestSupport", "TestingPlatformCommandLineArguments"});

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

    /// Those of `run_property_names` that it sets. Their values are known only with ProjectQuery::to_run.
    std::map<std::string, std::string> run_properties;
};

/// A solution, or else projects. Paths are absolute.
struct ProjectQuery {
    Path solution;
    std::vector<Path> projects;  ///< What they refer to is included.
    std::string configuration;
    std::vector<std::pair<std::string, std::string>> properties;  ///< Global ones, as from `-p:`.
    bool to_run = false;                                          ///< The caller is going to start the tests.
};

struct ProjectSet {
    std::vector<Project> projects;  ///< In order of file and framework.
    /// Why the files could not simply be read. Empty if they could.
    std::string reason_for_msbuild;
};

/// Throws Error, with MSBuild's message, if the projects cannot be evaluated.
ProjectSet load_projects(const ProjectQuery& query);

}  // namespace testtrace
