#include "select/select.h"

#include <future>
#include <utility>

#include "build/runner_files.h"
#include "image/proportion.h"
#include "select/build.h"
#include "select/reasons.h"
#include "support/text.h"

namespace testtrace {
namespace {

/// Turns what can go wrong in reading a baseline into the reason to run everything.
template <typename Read>
auto from_baseline(const Path& path, Read read) try {
    return read();
} catch (const ForeignBaseline& failure) {
    throw CodedError(Code::BaselineForeign,
                     "the baseline " + to_text(path) + " is for another build: " + failure.what());
} catch (const std::exception& failure) {
    std::error_code ignored;
    if (!exists(path, ignored)) {
        throw CodedError(Code::BaselineMissing, "there is no baseline at " + to_text(path));
    }
    throw CodedError(Code::BaselineDamaged,
                     "the baseline " + to_text(path) + " cannot be used: " + failure.what());
}

/// One run of selection: it gathers the changes, and then chooses the tests.
class Chooser {
public:
    Chooser(Build& build, Selection& selection, const CommonWork& common)
        : build_(build), selection_(selection), changes_(build.program, selection, common) {
        for (const auto& test : build.suite.tests) {
            choices_.push_back({test.name});
        }
        for (std::size_t index = 0; index < choices_.size(); ++index) {
            for (const auto other : build.suite.tests[index].prerequisites) {
                choices_[index].is_linked = choices_[other].is_linked = true;
            }
        }
    }

    Build& build() { return build_; }
    ChangeSet& changes() { return changes_; }

    void require_all_tests_known() const {
        for (const auto& file : build_.output.files) {
            if (folder_of(file.path).empty() && is_unknown_adapter(file.path)) {
                throw CodedError(Code::UnknownAdapter, "the tests of " + file.path + " cannot be listed");
            }
        }
        if (!build_.suite.incomplete.empty()) {
            throw CodedError(Code::UnknownAdapter, build_.suite.incomplete);
        }
        if (choices_.empty()) {
            throw CodedError(Code::NoTestsFound, "no test was found in " + to_text(build_.output.folder));
        }
    }

    /// Selects the tests that are not among `earlier`, which is sorted.
    void select_new_tests(const std::vector<Hash>& earlier) {
        select_where("it is new, or its attributes or hooks changed", [&](const Test& test) {
            return !std::ranges::binary_search(earlier, build_.suite.identity(test));
        });
    }

    /// Call this before the changes are gathered.
    void use_recording(const Section& section, std::string_view filter) {
        const auto& narrowing = changes_.narrow_by(Narrowing(section, build_.suite, filter));
        for (std::size_t index = 0; index < choices_.size(); ++index) {
            choices_[index].microseconds = narrowing.microseconds(index);
            if (narrowing.is_due(index)) {
                choices_[index].selected = true;
                choices_[index].reason = "it has not passed yet";
            }
        }
    }

    void choose(const SelectOptions& options) {
        if (selection_.run_everything) {
            return;
        }
        if (changes_.reaches_code()) {
            select_by_reach(build_.program, build_.suite, changes_, options, choices_, selection_);
        }
        for (const auto& [input, reason] : changes_.inputs()) {
            const auto& patterns = input.tests;
            select_where(reason,
                         [&](const Test& test) { return patterns.empty() || test.name.matches(patterns); });
        }
        select_where("it is set to always run", [&](const Test& test) {
            return build_.suite.scopes[test.scope].pinned || test.name.matches(options.always_run);
        });
        select_prerequisites();
    }

    /// Moves the choices into the selection.
    void finish() {
        if (selection_.run_everything) {
            select_where(selection_.run_everything->message, [](const Test&) { return true; });
        }
        const Unit* unit = nullptr;
        for (std::size_t index = 0; index < choices_.size(); ++index) {
            if (unit != build_.suite.tests[index].type.unit) {
                unit = build_.suite.tests[index].type.unit;
                selection_.assemblies.push_back({unit->name, to_path(unit->image->path())});
            }
            selection_.assemblies.back().tests.push_back(std::move(choices_[index]));
        }
        for (auto& assembly : selection_.assemblies) {
            std::ranges::sort(assembly.tests, {}, [](const TestChoice& choice) {
                return std::tie(choice.name.name_space, choice.name.type, choice.name.method);
            });
        }
    }

private:
    template <typename Predicate>
    void select_where(const std::string& reason, Predicate applies) {
        for (std::size_t index = 0; index < choices_.size(); ++index) {
            if (!choices_[index].selected && applies(build_.suite.tests[index])) {
                choices_[index].selected = true;
                choices_[index].reason = reason;
            }
        }
    }

    /// A test needs its prerequisites to run, and a new prerequisite can break it. So linked tests run
    /// together.
    void select_prerequisites() {
        std::vector<std::vector<std::uint32_t>> linked(choices_.size());
        std::vector<std::uint32_t> pending;
        for (std::uint32_t index = 0; index < choices_.size(); ++index) {
            for (const auto other : build_.suite.tests[index].prerequisites) {
                linked[index].push_back(other);
                if (choices_[other].selected && choices_[other].chain.empty()) {
                    linked[other].push_back(index);
                }
            }
            if (choices_[index].selected) {
                pending.push_back(index);
            }
        }
        while (!pending.empty()) {
            const auto index = pending.back();
            pending.pop_back();
            for (const auto other : linked[index]) {
                if (!std::exchange(choices_[other].selected, true)) {
                    choices_[other].reason = "it runs together with " + choices_[index].name.full_name();
                    pending.push_back(other);
                }
            }
        }
    }

    Build& build_;
    Selection& selection_;
    ChangeSet changes_;
    std::vector<TestChoice> choices_;
};

/// Whatever `gather` throws ends in a selection that runs everything.
template <typename Gather>
Selection analyze(const BuildLocation& location, const SelectOptions& options, Gather gather) {
    Selection selection;
    std::optional<Build> build;
    std::optional<Chooser> chooser;
    try {
        chooser.emplace(build.emplace(location), selection, options.common);
        chooser->require_all_tests_known();
        gather(*chooser);
        chooser->choose(options);
    } catch (const CodedError& reason) {
        selection.run_everything = reason.notice();
    } catch (const std::exception& failure) {
        selection.run_everything = {Code::BuildUnreadable,
                                    std::string("the build cannot be read: ") + failure.what()};
    }
    if (chooser) {
        chooser->finish();
    }
    return selection;
}

/// Most of reading a repository is waiting for git, which can go on while the build is read. The memo keeps
/// the answer, and a failure comes again when that is asked for.
std::future<void> read_ahead(const BuildLocation& build, Repositories& repositories) {
    return std::async(std::launch::async, [&] { repositories.read(build); });
}

void compare(Chooser& chooser, const Path& baseline, const SelectOptions& options) {
    const auto& location = chooser.build().location;
    const auto stored = from_baseline(baseline, [&] { return std::make_unique<Baseline>(baseline); });
    const auto section =
        from_baseline(baseline, [&] { return stored->section_for(chooser.build().section_name()); });
    if (section.recording) {
        from_baseline(baseline, [&] { chooser.use_recording(section, options.filter); });
    }
    auto& changes = chooser.changes();
    changes.compare_outputs(section.files, [&](Hash file) {
        return from_baseline(baseline, [&] { return stored->fingerprint(file); });
    });
    changes.compare_repositories(location, section.repository, options.common.repositories->read(location));
    changes.compare_inputs(location, section.inputs, read_declared_inputs(location));
    chooser.select_new_tests(section.tests);
    changes.add_known(location, options.supposed);
}

}  // namespace

void take_snapshot(std::span<const BuildLocation> builds, const Path& baseline, SnapshotMode mode) try {
    BaselineWriter writer;
    if (mode != SnapshotMode::Replace) {
        writer.reuse(baseline);
    }
    Repositories repositories;
    for (const auto& location : builds) {
        const auto reading = read_ahead(location, repositories);
        const Build build(without(location, baseline));
        writer.add(build.section(repositories), build.output.own);
    }
    mode == SnapshotMode::Replace ? writer.replace(baseline)
                                  : writer.merge_into(baseline, mode == SnapshotMode::Add);
} catch (const std::filesystem::filesystem_error& failure) {
    throw Error(to_text(failure.path1()), failure.code().message());
}

Selection select_by_baseline(const BuildLocation& build, const Path& baseline, const SelectOptions& options) {
    const auto reading = read_ahead(build, *options.common.repositories);
    auto selection = analyze(without(build, baseline), options,
                             [&](Chooser& chooser) { compare(chooser, baseline, options); });
    selection.baseline = baseline;
    return selection;
}

Selection select_since(const BuildLocation& build, const Since& since, const SelectOptions& options) {
    const auto reading = read_ahead(build, *options.common.repositories);
    Base base;
    auto selection = analyze(since.store.empty() ? build : without(build, since.store / "baselines"), options,
                             [&](Chooser& chooser) {
                                 base = find_base(build, chooser.build().section_name(), since);
                                 compare(chooser, base.baseline, options);
                             });
    selection.base = base.description;
    selection.baseline = base.baseline;
    return selection;
}

Selection select_by_earlier_build(const BuildLocation& build, const Path& earlier,
                                  const SelectOptions& options) {
    return analyze(build, options, [&](Chooser& chooser) {
        auto location = build;
        location.output = earlier;
        const auto before = from_baseline(earlier, [&] { return std::make_unique<Build>(location); });
        const auto& now = chooser.build().output;
        if (before->output.framework != now.framework || before->output.configuration != now.configuration) {
            throw CodedError(Code::BaselineForeign,
                             to_text(earlier) + " is for another target framework or configuration");
        }
        chooser.changes().compare_outputs(before->output.files, [&](Hash file) {
            return fingerprint_of(*std::ranges::find(before->output.own, file, &OwnAssembly::hash)->image);
        });
        chooser.select_new_tests(before->test_identities());
    });
}

Selection select_by_changes(const BuildLocation& build, const KnownChanges& changes,
                            const SelectOptions& options) {
    return analyze(build, options, [&](Chooser& chooser) {
        // No fingerprint has been taken, which would have seen to this.
        for (const auto& assembly : chooser.build().output.own) {
            require_proportion(*assembly.image);
        }
        chooser.changes().add_known(build, changes);
    });
}

Selection select_everything(const BuildLocation& build, Notice reason) {
    return analyze(build, {}, [&](Chooser& /*chooser*/) { throw CodedError(reason.code, reason.message); });
}

Selection select_all_tests(const BuildLocation& build, std::string remark) {
    auto selection = select_everything(build, {Code{}, remark});
    if (selection.run_everything->code == Code{}) {
        selection.run_everything.reset();
        selection.remark = std::move(remark);
    }
    return selection;
}

}  // namespace testtrace
