#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "build/location.h"
#include "projects/paths.h"
#include "select/shard.h"
#include "select/since.h"
#include "support/fields.h"

namespace testtrace {

/// The value of the property `TestTrace<name>`. Throws UsageError unless it is true, false or empty.
bool is_on(const Fields& request, const std::string& name, bool by_default);

/// One test project and target framework, as MSBuild describes it. Paths are absolute, or empty if not given.
struct TaskProject {
    /// Throws UsageError.
    explicit TaskProject(const Fields& request);

    /// The file that `snapshot` or `record` stands for.
    /// Throws Error for `HEAD` in a checkout that is not clean.
    [[nodiscard]] Path output_baseline(const std::string& written) const;

    std::string name;
    std::string language;
    std::string runner;  ///< `vstest`, `platform` or `bridge`. Empty if no test is to start.
    std::string framework;
    Path folder;
    Path startup;  ///< Where the user typed the command.
    Path scratch;
    Path watch_folder;  ///< For this run alone.
    Path runtime;       ///< Holds the native files.

    Path baseline;
    Since since;
    // As the user wrote them.
    std::string snapshot;
    std::string record;

    bool is_shadow = false;
    std::optional<Shard> shard;
    Path report;
    std::vector<std::string> always_run;
    BuildLocation build;
};

}  // namespace testtrace
