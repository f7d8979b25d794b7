// The arguments of `dotnet test`, sorted by who gets them: the build, the test process, or the supervisor.
#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "support/files.h"

namespace testtrace {

struct DotnetArguments {
    std::string target;  ///< `--project` or `--solution`.
    std::string configuration;
    std::string framework;
    bool no_build = false;
    std::vector<std::string> for_build;
    /// What `for_build` sets, since it can move the output.
    std::vector<std::pair<std::string, std::string>> properties;

    std::string filter;
    Path settings;
    std::vector<std::string> environment;
    std::vector<Path> adapter_folders;
    std::vector<std::string> unknown;  ///< Options of a platform application, or else mistakes.
    /// After `--`: settings under VSTest, and more options on the platform.
    std::vector<std::string> trailing;

    Path results_folder;
    Path trx_name;
    std::size_t most_modules = 0;      ///< How many assemblies may run at once. Zero for no limit.
    std::vector<std::string> ignored;  ///< Options that have no effect under the supervisor.

    /// All that can narrow the run. Runs that differ in this have separate histories.
    [[nodiscard]] std::vector<std::string> filters() const;
};

/// Throws UsageError for an option that lacks its value, or that cannot be honoured.
DotnetArguments parse_dotnet_arguments(std::span<const std::string> words);

}  // namespace testtrace
