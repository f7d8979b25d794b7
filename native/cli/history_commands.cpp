#include "cli/history_commands.h"

#include <memory>

#include "cli/run_request.h"
#include "report/explanation.h"
#include "report/history_text.h"
#include "report/summary.h"

namespace testtrace {
namespace {

struct HistoryOptions : RunOptions {
    std::size_t runs = 10;
    bool all = false;
};

/// If there are none, it says so, and which filters have some.
std::vector<PastRun> runs_for(const RunOptions& typed) {
    const auto history = RunRequest(typed).history();
    auto runs = history.runs();
    if (runs.empty()) {
        print_answer("No run is recorded for this filter. `testtrace test` records each.\n");
        for (const auto& filter : history.filters()) {
            print_answer("There are runs with " + (filter.empty() ? "no filter" : printable(filter)) + "\n");
        }
    }
    return runs;
}

}  // namespace

Action declare_stats(Options& options) {
    const auto typed = std::make_shared<HistoryOptions>();
    add_scope(options, *typed);
    options.add("-n,--runs", "N", typed->runs, "How many runs to chart (default: 10)");
    return [typed](const Console&) {
        if (const auto runs = runs_for(*typed); !runs.empty()) {
            print_answer(describe_statistics(runs, typed->runs, answers_take_colour()));
        }
        return ExitCode::Success;
    };
}

Action declare_regressions(Options& options) {
    const auto typed = std::make_shared<HistoryOptions>();
    add_scope(options, *typed);
    return [typed](const Console&) {
        if (const auto runs = runs_for(*typed); !runs.empty()) {
            const auto text = describe_turns(runs, answers_take_colour());
            print_answer(text.empty() ? "No test changed its outcome in the last run.\n" : text);
        }
        return ExitCode::Success;
    };
}

Action declare_clear(Options& options) {
    const auto typed = std::make_shared<HistoryOptions>();
    add_scope(options, *typed);
    options.flag("--all", typed->all, "Those of every filter");
    return [typed](const Console& console) {
        const auto history = RunRequest(*typed).history();
        console.note("removed " + counted(typed->all ? history.clear_all() : history.clear(), "run"));
        return ExitCode::Success;
    };
}

}  // namespace testtrace
