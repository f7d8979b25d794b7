// The options of the commands that run tests, or tell of past runs.
#pragma once

#include <optional>

#include "cli/request.h"
#include "history/history.h"
#include "supervise/dotnet_arguments.h"
#include "supervise/plan.h"
#include "supervise/supervisor.h"

namespace testtrace {

/// As the user typed them.
struct RunOptions {
    std::vector<std::string> words;  ///< A filter, and a project, solution or assembly.
    std::vector<std::string> trailing;
    Request builds{.configuration = ""};
    bool no_build = false;

    std::string timeout = "20";
    std::optional<std::string> parallel;
    std::size_t most_restarts = 50;

    bool failed = false;
    bool hung = false;
    bool crashed = false;
    bool resume = false;
    bool dry_run = false;
    std::string trx;
    std::string junit;
};

/// The filter, the target and the arguments for `dotnet test`, which together name a history.
void add_scope(Options& options, RunOptions& typed);
/// Those, and how to build and supervise.
void add_supervision(Options& options, RunOptions& typed);
void add_choice_of_tests(Options& options, RunOptions& typed);

/// What the options mean.
struct RunRequest {
    /// Throws UsageError.
    explicit RunRequest(const RunOptions& typed);

    Path target;  ///< Empty if none was named.
    std::string filter;
    DotnetArguments dotnet;
    Request builds;
    Wishes wishes;
    Capacity capacity;

    [[nodiscard]] bool selects() const { return !builds.baseline.empty() || !builds.since.empty(); }
    [[nodiscard]] History history() const;
};

/// The one solution, or else the one project, in a folder. Throws UsageError.
Path target_in(const Path& folder);

}  // namespace testtrace
