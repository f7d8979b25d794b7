// Running the tests of one build under the supervisor and the recorder.
#pragma once

#include "cli/request.h"
#include "select/outcomes.h"
#include "select/test_builds.h"
#include "supervise/dotnet_arguments.h"
#include "supervise/module.h"

namespace testtrace {

struct RunSetup {
    DotnetArguments dotnet;
    Seconds timeout{};  ///< For each test. Zero for none.
    std::vector<std::string> variables;
};

/// The folder of the recorder's library, beside this program.
Path runtime_folder();

/// Runs the selected tests. Throws Interrupted, and Error if an assembly's tests cannot be started.
std::vector<Module> run_selected(const TestBuild& build, const Selection& selection, const RunSetup& setup);

Outcomes outcomes_of(std::span<const Module> modules);

/// Runs the selected tests, and adds the build with their traces to `baseline`. Returns whether none failed.
bool record_build(const TestBuild& build, const Selection& selection, RunSetup setup, const Path& baseline,
                  const Console& console);

}  // namespace testtrace
