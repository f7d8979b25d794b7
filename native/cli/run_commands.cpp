#include "cli/run_commands.h"

#include <memory>

#include "cli/builds.h"
#include "cli/preparation.h"
#include "cli/progress.h"
#include "history/logbook.h"
#include "report/explanation.h"
#include "report/history_text.h"
#include "report/result_files.h"
#include "supervise/worker.h"
#include "support/interruption.h"

namespace testtrace {
namespace {

constexpr auto run_exit_codes = R"(Exit codes:
  0    Every planned test passed or was skipped.
  1    A test did not, or has no result; or the build or the command line is wrong.
  130  The run was interrupted.)";

/// What the three commands start from.
struct Run {
    Run(const RunOptions& typed, const Console& console)
        : request(typed),
          prepared(prepare(request, typed.dry_run ? Building::OnlyPrinted : Building::Done, console)),
          logbook(request.history()) {
        if (logbook.is_blank() && !request.wishes.last_outcomes.empty()) {
            throw UsageError("there has been no run with this filter, so it is not known what failed");
        }
        for (auto& module : prepared.modules) {
            module.pause_limit = pause_limit(request.wishes.timeout, logbook.experience(module));
        }
    }

    void plan(Module& module) const {
        plan_tests(module, request.wishes, prepared.choices_of(module), logbook.experience(module));
    }

    /// A filter that matches nothing is a mistake. A selection may well be empty.
    void require_tests(std::size_t count) const {
        if (count == 0 && !request.selects() && request.wishes.last_outcomes.empty()) {
            const bool is_filtered = !request.filter.empty() || !request.dotnet.filters().empty();
            throw CodedError(Code::NoTestMatches,
                             is_filtered ? "no test matches the filter" : "the runner found no test");
        }
    }

    RunRequest request;
    Preparation prepared;
    Logbook logbook;
};

class RecordedProgress : public Progress {
public:
    RecordedProgress(Run& run, const Console& console) : Progress(console), run_(run) {}

    void listed(Module& module) override {
        run_.plan(module);
        run_.logbook.restore(module);
        Progress::listed(module);
    }
    /// A test that starts again, or starts its next row, is not done if the run is interrupted now.
    void started(const Module& module, const Entry& entry) override {
        if (entry.result) {
            run_.logbook.add(module, {.test = entry.test, .name = entry.name, .result = Result()});
        }
        Progress::started(module, entry);
    }
    void ended(const Module& module, const Entry& entry) override {
        run_.logbook.add(module, entry);
        Progress::ended(module, entry);
    }

private:
    Run& run_;
};

/// Plans, and keeps the tests from running.
class Lister : public Observer {
public:
    explicit Lister(const Run& run) : run_(run) {}

    void listed(Module& module) override {
        run_.plan(module);
        for (auto& entry : module.tests) {
            if (std::exchange(entry.is_planned, false)) {
                planned[&module].push_back(&entry);
            }
        }
    }

    std::map<const Module*, Entries> planned;

private:
    const Run& run_;
};

/// Isolation runs tests again and again, and only its conclusions are of interest.
class Narrator : public Observer {
public:
    explicit Narrator(const Console& console) : console_(console) {}

    void listed(Module& /*module*/) override {}
    void remark(const Module& module, const std::string& text) override {
        console_.note(module.label + ": " + text);
    }

private:
    const Console& console_;
};

/// The history serves the run, and never fails it.
template <typename Use>
void use_history(const Console& console, Use use) try {
    use();
} catch (const std::exception& error) {
    console.warning(
        Notice{Code::HistoryUnusable, std::string("this run is not in the history: ") + error.what()}.line());
}

void print_commands(const Run& run) {
    for (const auto& module : run.prepared.modules) {
        const auto& launch = module.launch;
        print_answer(launch.command.empty()
                         ? "# " + printable(module.label + ": " + module.problems.front().message) + "\n"
                         : command_text(launch.command));
    }
}

/// What the user gave that can change how a test ends, beside the build.
Hash hash_arguments(const DotnetArguments& dotnet) {
    Hash hash = hash_all(0, to_text(dotnet.settings), dotnet.filter);
    for (const auto* words : {&dotnet.environment, &dotnet.unknown, &dotnet.trailing}) {
        for (const auto& word : *words) {
            hash = hash_all(hash, word);
        }
    }
    return hash;
}

ExitCode test(const RunOptions& typed, const Console& console) {
    Run run(typed, console);
    if (typed.dry_run) {
        print_commands(run);
        return ExitCode::Success;
    }
    const auto& dotnet = run.request.dotnet;
    const auto trx = typed.trx.empty() ? dotnet.results_folder /
                                             (dotnet.trx_name.empty() ? "testtrace.trx" : dotnet.trx_name)
                                       : typed_path(typed.trx);
    const auto junit =
        typed.junit.empty() ? dotnet.results_folder / "testtrace.junit.xml" : typed_path(typed.junit);
    for (auto& build : run.prepared.builds) {
        build.location.not_inputs.insert(build.location.not_inputs.end(), {trx, junit});
    }
    if (typed.resume) {
        run.logbook.resume(run.prepared.builds, hash_arguments(dotnet));
    } else {
        use_history(console, [&] { run.logbook.begin(run.prepared.builds, hash_arguments(dotnet)); });
    }
    console.detail("compared the builds with those of the last run");

    auto& modules = run.prepared.modules;
    const auto start = std::chrono::system_clock::now();
    const bool is_complete =
        supervise(modules, run.request.capacity, *std::make_unique<RecordedProgress>(run, console));
    const Seconds duration = std::chrono::system_clock::now() - start;
    if (is_complete) {
        use_history(console, [&] {
            print_answer(describe_turns(run.logbook.end(modules, duration), answers_take_colour()));
        });
    } else if (!modules.empty()) {
        modules.front().problems.push_back(
            {Code::RunInterrupted, "the run was interrupted; --resume goes on from here"});
    }
    const auto tally = tally_of(modules);
    run.require_tests(tally.total() + tally.problems);
    print_answer(summarize_run(modules, duration, answers_take_colour()));
    replace_file(trx, trx_report(modules, start, duration));
    replace_file(junit, junit_report(modules, duration));
    console.note("wrote " + to_text(proximate(trx)) + " and " + to_text(proximate(junit)));
    return !is_complete ? ExitCode::Interrupted
                        : (tally.is_success() ? ExitCode::Success : ExitCode::Failure);
}

/// Calls `use` with each module and its planned tests, and prints what went wrong with it.
template <typename Use>
ExitCode for_planned_tests(const RunOptions& typed, const Console& console, Use use) {
    Run run(typed, console);
    Lister lister(run);
    if (!supervise(run.prepared.modules, run.request.capacity, lister)) {
        throw Interrupted();
    }
    run.require_tests(lister.planned.size() + tally_of(run.prepared.modules).problems);
    bool is_success = true;
    for (auto& module : run.prepared.modules) {
        is_success &= !lister.planned.contains(&module) || use(module, lister.planned[&module]);
        is_success &= module.problems.empty();
        print_answer(describe_problems(module, answers_take_colour()));
    }
    return is_success ? ExitCode::Success : ExitCode::Failure;
}

ExitCode list(const RunOptions& typed, const Console& console) {
    return for_planned_tests(typed, console, [&](const Module& module, Entries tests) {
        console.note(module.label + ":");
        std::ranges::sort(tests, {}, &Entry::name);
        std::string text;
        for (const auto* entry : tests) {
            text += printable(entry->name) + "\n";
        }
        print_answer(text);
        return true;
    });
}

ExitCode isolate_culprits(const RunOptions& typed, const Console& console) {
    return for_planned_tests(typed, console, [&](Module& module, const Entries& tests) {
        Narrator narrator(console);
        std::mutex lock;
        Ledger ledger(module, narrator, lock, typed.most_restarts);
        Worker worker(ledger);
        const auto culprits = isolate(tests, ledger, std::bind_front(&Worker::attempt, &worker));
        for (const auto& culprit : culprits) {
            print_answer(describe_culprit(culprit, answers_take_colour()));
        }
        if (culprits.empty() && module.problems.empty()) {
            print_answer(printable(module.label) + ": nothing fails when its tests run together\n");
        }
        return culprits.empty();
    });
}

Action action_of(const std::shared_ptr<RunOptions>& typed,
                 ExitCode (*run)(const RunOptions&, const Console&)) {
    return [=](const Console& console) {
        catch_interruptions();
        return run(*typed, console);
    };
}

}  // namespace

Action declare_test(Options& options) {
    const auto typed = std::make_shared<RunOptions>();
    add_supervision(options, *typed);
    options.add("-p,--parallel", "[N]", typed->parallel,
                "Divide each assembly among N processes (default: one for each core)");
    options.flag("--resume", typed->resume, "Go on with an interrupted run of the same build");
    options.flag("--dry-run", typed->dry_run, "Print the commands, and start none");
    add_choice_of_tests(options, *typed);
    options.section("The results");
    options.add("--trx", "FILE", typed->trx, "Default: TestResults/testtrace.trx");
    options.add("--junit", "FILE", typed->junit, "Default: TestResults/testtrace.junit.xml");
    options.footer(run_exit_codes);
    return action_of(typed, test);
}

Action declare_list(Options& options) {
    const auto typed = std::make_shared<RunOptions>();
    add_supervision(options, *typed);
    add_choice_of_tests(options, *typed);
    return action_of(typed, list);
}

Action declare_isolate(Options& options) {
    const auto typed = std::make_shared<RunOptions>();
    constexpr std::size_t restarts_for_a_search = 200;
    typed->most_restarts = restarts_for_a_search;
    add_supervision(options, *typed);
    return action_of(typed, isolate_culprits);
}

}  // namespace testtrace
