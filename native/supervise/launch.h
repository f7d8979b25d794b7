// How to start the tests of one assembly, as `dotnet test` would.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "supervise/dotnet_arguments.h"
#include "support/process.h"

namespace testtrace {

enum class Runner : std::uint8_t { VSTest, Platform };

struct Launch {
    Runner runner{};
    Path assembly;
    std::vector<std::string> command;  ///< Without the address to connect to.
    ProcessOptions process;

    std::string settings;              ///< A runsettings document. On the platform it may be empty.
    std::string filter;                ///< VSTest's test case filter, or the platform's tree filter.
    std::vector<std::string> ids;      ///< The platform's `--filter-uid`.
    std::vector<Path> adapters;        ///< VSTest only.
    std::vector<std::string> ignored;  ///< Settings that have no effect under the supervisor.

    bool is_nunit = false;     ///< Set on the platform only.
    bool is_filtered = false;  ///< The user narrows the run in any of the runner's ways.
    /// The user has a `NUnit.Where`, which discovery ignores, and which a list of tests would displace.
    bool has_where = false;
    /// The host starts another process for the tests, and waits forever if that one dies: xUnit v3 on VSTest.
    bool delegates = false;
};

/// `properties` are the project's, as in Project::run_properties. `folder` is the project's folder, or else
/// the assembly's. Throws UsageError for an argument that this runner does not take, and Error if there is no
/// runner or a settings file cannot be read.
Launch plan_launch(const Path& assembly, const Path& folder,
                   const std::map<std::string, std::string>& properties, const DotnetArguments& arguments);

}  // namespace testtrace
