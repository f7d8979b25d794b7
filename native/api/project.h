#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "build/location.h"
#include "projects/paths.h"
#include "select/since.h"
#include "support/fields.h"

namespace testtrace {

/// One test project and target framework, as MSBuild describes it. Paths are absolute, or empty if not given.
struct TaskProject {
    /// Throws UsageError.
    explicit TaskProject(const Fields& request);

    std::string name;
    std::string framework;
    Path folder;
    Path startup;  ///< Where the user typed the command.
    Path scratch;

    Path baseline;
    Since since;
    Path snapshot;
    Path report;
    std::vector<std::string> always_run;
    BuildLocation build;
};

}  // namespace testtrace
