#include "cli/audit.h"

#include <fmt/format.h>

#include <deque>
#include <iostream>
#include <random>

#include "build/repository.h"
#include "reach/labels.h"
#include "record/traces.h"
#include "report/explanation.h"
#include "report/run_text.h"
#include "report/summary.h"
#include "select/build.h"
#include "select/record.h"
#include "select/select.h"
#include "support/scratch_folder.h"

namespace testtrace {
namespace {

/// One build, and how its tests end while nothing is broken.
struct Subject {
    explicit Subject(const TestBuild& of)
        : source(of), build(of.location), all(select_all_tests(of.location, "")) {}

    const TestBuild& source;
    Build build;
    Selection all;
    Outcomes healthy;
};

class Bar {
public:
    Bar(std::size_t steps, const Console& console) : steps_(steps), console_(console) {}

    void step(const std::string& what) {
        constexpr std::size_t width = 24;
        const auto text = fmt::format("{}/{} {}", done_ + 1, steps_, printable(what));
        if (const auto columns = live_columns(); columns > 0 && console_.level() != Console::Quiet) {
            std::cerr << fmt::format(
                "\r\x1b[K{:.{}}",
                fmt::format("[{:<{}}] {}", std::string(done_ * width / steps_, '#'), width, text),
                columns - 1);
        } else {
            console_.note(text);
        }
        ++done_;
    }

    static void print(const std::string& line) {
        std::cerr << (live_columns() > 0 ? "\r\x1b[K" : "");
        print_answer(printable(line) + "\n");
    }

private:
    std::size_t steps_;
    std::size_t done_ = 0;
    const Console& console_;
};

class Audit {
public:
    Audit(std::span<const TestBuild> builds, Path baseline, RunSetup setup)
        : baseline_(std::move(baseline)), setup_(std::move(setup)) {
        for (const auto& one : builds) {
            auto& subject = subjects_.emplace_back(one);
            const auto unchanged = select_by_baseline(one.location, baseline_, {.chains = false});
            if (unchanged.run_everything || !unchanged.changes.empty()) {
                throw UsageError("an audit needs a baseline of this very build; this one gives: " +
                                 describe_outcome(unchanged));
            }
            const auto start = std::chrono::steady_clock::now();
            subject.healthy = outcomes_of(run_selected(one, subject.all, setup_));
            longest_run_ = std::max<Seconds>(longest_run_, std::chrono::steady_clock::now() - start);
        }
        // A broken method may make a test wait for ever.
        setup_.timeout = setup_.timeout == Seconds() ? Seconds(5) + 2 * longest_run_ : setup_.timeout;
    }

    bool run(const AuditSize& size, const Console& console) {
        std::mt19937_64 random(size.seed);
        const auto sample = [&](auto population, std::size_t count) {
            std::ranges::shuffle(population, random);
            population.resize(std::min(count, population.size()));
            return population;
        };
        const auto methods = sample(breakable_methods(), size.methods);
        const auto tests = sample(traced_tests(), size.alone);
        Bar bar(methods.size() + tests.size(), console);
        for (const auto method : methods) {
            bar.step("breaking " + name_of(method));
            break_method(method);
        }
        for (const auto& test : tests) {
            bar.step("running " + test.subject->build.suite.tests[test.index].name.full_name() + " alone");
            run_alone(test);
        }
        const auto share = [](double part, double whole) { return whole == 0 ? 0 : 100 * part / whole; };
        if (!methods.empty()) {
            Bar::print(fmt::format(
                "Broke {}, of which {} made tests fail: {} missed. Selected {:.1f}% of the tests, "
                "which saves {:.1f}% of their time.",
                counted(methods.size(), "method"), noticed_, missed_, share(selected_, tests_),
                100 - share(selected_seconds_, seconds_)));
        }
        Bar::print(fmt::format("Ran {} alone: {} executed code outside the record.",
                               counted(tests.size(), "test"), short_));
        return missed_ + short_ == 0;
    }

private:
    struct TracedTest {
        Subject* subject = nullptr;
        std::size_t index = 0;
        Bits methods;
    };

    /// Those of assemblies without tests, each once.
    std::vector<MethodId> breakable_methods() {
        std::vector<MethodId> methods;
        std::set<Hash> seen;
        for (auto& subject : subjects_) {
            for (auto* unit : subject.build.program.own()) {
                const bool has_tests =
                    std::ranges::count(subject.all.assemblies, unit->name, &TestAssembly::name) > 0;
                if (!has_tests && seen.insert(unit->own->hash).second) {
                    for (const auto method :
                         all<MethodDef>(unit->image->metadata()) | std::views::filter(&MethodDef::has_il)) {
                        methods.push_back({unit, method.row()});
                    }
                }
            }
        }
        return methods;
    }

    std::vector<TracedTest> traced_tests() {
        std::vector<TracedTest> tests;
        const Baseline baseline(baseline_);
        for (auto& subject : subjects_) {
            const auto recording =
                baseline.section_for(subject.build.section_name()).recording.value_or(Recording());
            auto traces = recording.traces();
            for (std::size_t index = 0; index < traces.size(); ++index) {
                if (recording.tests[index].standing == Standing::Traced &&
                    !subject.build.suite.tests.at(index).name.explicit_only) {
                    tests.push_back({&subject, index, std::move(traces[index].methods)});
                }
            }
        }
        return tests;
    }

    Outcomes run_with(const Subject& subject, const Selection& selection, const ProbePlan& plan,
                      const Path& folder) {
        write_plan(plan, folder);
        setup_.variables = recorder_variables(folder, runtime_folder());
        return outcomes_of(run_selected(subject.source, selection, setup_));
    }

    void break_method(MethodId method) {
        bool is_noticed = false;
        std::vector<std::string> left_out;
        for (auto& subject : subjects_) {
            const auto& own = subject.build.output.own;
            const auto copy = std::ranges::find(own, method.unit->own->hash, &OwnAssembly::hash);
            auto outcomes = subject.healthy;
            SelectOptions options{.chains = false};
            if (copy != own.end()) {
                const auto file = copy->image->path();
                const ScratchFolder folder;
                const ProbePlan plan{{{file, 0, {{method.row, Probe::Break}}}},
                                     copy->image->metadata().count(Table::MethodDef)};
                outcomes = run_with(subject, subject.all, plan, folder.path());
                options.supposed.methods = {{to_path(file), method.row}};
            }
            for (const auto& assembly :
                 select_by_baseline(subject.source.location, baseline_, options).assemblies) {
                for (const auto& test : assembly.tests) {
                    const auto before = subject.healthy.of(test.name);
                    const bool breaks = before.verdict == Verdict::Passed &&
                                        outcomes.of(test.name).verdict == Verdict::Failed;
                    is_noticed = is_noticed || breaks;
                    if (breaks && !test.selected) {
                        left_out.push_back(test.name.full_name());
                    }
                    tests_ += 1;
                    seconds_ += before.seconds;
                    selected_ += test.selected ? 1 : 0;
                    selected_seconds_ += test.selected ? before.seconds : 0;
                }
            }
        }
        noticed_ += is_noticed ? 1 : 0;
        if (!left_out.empty()) {
            ++missed_;
            Bar::print(fmt::format("MISS {}: {} failed and not selected, such as {}", name_of(method),
                                   counted(left_out.size(), "test"), left_out.front()));
        }
    }

    void run_alone(const TracedTest& test) {
        auto& build = test.subject->build;
        const auto name = build.suite.tests[test.index].name.full_name();
        auto selection = test.subject->all;
        for (auto& assembly : selection.assemblies) {
            for (auto& choice : assembly.tests) {
                choice.selected = choice.name.full_name() == name;
            }
        }
        const ScratchFolder folder;
        const auto plan = plan_recording(build.program, build.suite);
        run_with(*test.subject, selection, plan.probes, folder.path());
        const auto trace = read_traces(plan, build.suite, {folder.path(), build.location.output})[test.index];

        const auto first = first_method_numbers(build.output);
        std::vector<std::string> outside;
        trace.value_or(Trace()).methods.each([&](MethodNumber number) {
            if (!test.methods.has(number)) {
                const auto unit =
                    static_cast<std::size_t>(std::ranges::upper_bound(first, number) - first.begin() - 1);
                outside.push_back(name_of(MethodId{build.program.own()[unit], number - first[unit] + 1}));
            }
        });
        if (!outside.empty()) {
            ++short_;
            constexpr std::size_t most_names = 5;
            Bar::print(fmt::format("SHORT {}: alone, it executes {} outside its record: {}", name,
                                   counted(outside.size(), "method"),
                                   fmt::join(outside | std::views::take(most_names), ", ")));
        }
    }

    std::deque<Subject> subjects_;
    Path baseline_;
    RunSetup setup_;
    Seconds longest_run_{};

    std::size_t noticed_ = 0;
    std::size_t missed_ = 0;
    std::size_t short_ = 0;
    double tests_ = 0;
    double selected_ = 0;
    double seconds_ = 0;
    double selected_seconds_ = 0;
};

}  // namespace

bool run_audit(std::span<const TestBuild> builds, const Path& baseline, RunSetup setup, const AuditSize& size,
               const Console& console) {
    return Audit(builds, baseline, std::move(setup)).run(size, console);
}

}  // namespace testtrace
