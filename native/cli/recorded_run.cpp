#include "cli/recorded_run.h"

#include <fmt/format.h>

#include "report/run_text.h"
#include "report/summary.h"
#include "select/build.h"
#include "select/record.h"
#include "supervise/plan.h"
#include "supervise/supervisor.h"
#include "support/environment.h"
#include "support/interruption.h"
#include "support/scratch_folder.h"

namespace testtrace {
namespace {

class ListPlanner : public Observer {
public:
    ListPlanner(const Selection& selection, Seconds timeout)
        : selection_(selection), wishes_{.timeout = timeout} {}

    void listed(Module& module) override {
        plan_tests(
            module, wishes_,
            std::ranges::find(selection_.assemblies, module.launch.assembly, &TestAssembly::file)->tests, {});
    }

private:
    const Selection& selection_;
    Wishes wishes_;
};

}  // namespace

Path runtime_folder() {
    return own_program().parent_path() / "runtime";
}

std::vector<Module> run_selected(const TestBuild& build, const Selection& selection, const RunSetup& setup) {
    const ScratchFolder results;
    auto dotnet = setup.dotnet;
    dotnet.results_folder = dotnet.results_folder.empty() ? results.path() : dotnet.results_folder;
    dotnet.environment.insert(dotnet.environment.end(), setup.variables.begin(), setup.variables.end());
    std::vector<Module> modules;
    for (const auto& assembly : selection.assemblies) {
        if (count_tests(assembly).selected > 0) {
            modules.push_back({assembly.name,
                               plan_launch(assembly.file,
                                           build.project.file.empty() ? build.location.output
                                                                      : build.project.file.parent_path(),
                                           build.project.run_properties, dotnet),
                               pause_limit(setup.timeout, {})});
        }
    }
    constexpr std::size_t most_restarts = 10;
    ListPlanner planning(selection, setup.timeout);
    if (!supervise(modules, {.restarts = most_restarts}, planning)) {
        throw Interrupted();
    }
    return modules;
}

Outcomes outcomes_of(std::span<const Module> modules) {
    Outcomes outcomes;
    for (const auto& module : modules) {
        for (const auto* entry : module.results()) {
            const auto outcome = entry->result->outcome;
            const auto verdict = outcome == Outcome::Passed    ? Verdict::Passed
                                 : outcome == Outcome::Skipped ? Verdict::Skipped
                                 : is_fault(outcome)           ? Verdict::Failed
                                                               : Verdict::Unknown;
            outcomes.add(entry->test.type, entry->test.method, entry->test.path, verdict,
                         entry->result->duration.count());
        }
        if (!module.problems.empty()) {
            outcomes.spoil();
        }
    }
    return outcomes;
}

bool record_build(const TestBuild& build, const Selection& selection, RunSetup setup, const Path& baseline,
                  const Console& console) {
    const ScratchFolder folder;
    begin_recording(without(build.location, baseline), selection, folder.path());
    setup.variables = begin_tracing(build.location, folder.path(), runtime_folder());
    console.detail("planned the probes");
    const auto start = std::chrono::steady_clock::now();
    const auto modules = run_selected(build, selection, setup);
    console.detail("ran the tests");
    const bool is_success = tally_of(modules).is_success();
    if (!is_success) {
        print_answer(summarize_run(modules, std::chrono::steady_clock::now() - start, answers_take_colour()));
    }
    const auto summary = end_recording(build.location, folder.path(), outcomes_of(modules),
                                       fmt::to_string(fmt::join(setup.dotnet.filters(), " ")), baseline);
    const auto line = to_text(build.location.output / to_path(build.location.test_assembly)) + ": " +
                      describe_recording(summary);
    summary.problem ? console.warning(line) : console.note(line);
    return is_success;
}

}  // namespace testtrace
