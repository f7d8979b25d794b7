// From a request to modules that are ready to run: building, finding the assemblies, and selecting.
#pragma once

#include "cli/dotnet_build.h"

namespace testtrace {

/// The three lists have the same order.
struct Preparation {
    std::vector<Module> modules;
    std::vector<std::vector<TestChoice>> choices;
    std::vector<LabelledBuild> builds;

    [[nodiscard]] std::span<const TestChoice> choices_of(const Module& module) const {
        return choices[static_cast<std::size_t>(&module - modules.data())];
    }
};

/// Assemblies in which nothing is selected are left out.
/// Throws UsageError, and CodedError if the build fails.
Preparation prepare(const RunRequest& request, Building building, const Console& console);

}  // namespace testtrace
