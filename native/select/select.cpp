#include "select/select.h"

#include <future>
#include <utility>

#include "image/proportion.h"
#include "select/chooser.h"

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
    return std::async([&] { repositories.read(build); });
}

std::unique_ptr<Baseline> open_baseline(const Path& path) {
    return from_baseline(path, [&] { return std::make_unique<Baseline>(path); });
}

void compare(Chooser& chooser, const Path& baseline, const Baseline& stored, const SelectOptions& options) {
    const auto& location = chooser.build().location;

    const auto section =
        from_baseline(baseline, [&] { return stored.section_for(chooser.build().section_name()); });
    if (section.recording) {
        from_baseline(baseline, [&] { chooser.use_recording(section, options.filter); });
    }
    auto& changes = chooser.changes();
    changes.compare_outputs(section.files, [&](Hash file) {
        return from_baseline(baseline, [&] { return stored.fingerprint(file); });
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
        [[maybe_unused]] const auto reading = read_ahead(location, repositories);
        const Build build(without(location, baseline));
        writer.add(build.section(repositories), build.output.own);
    }
    mode == SnapshotMode::Replace ? writer.replace(baseline)
                                  : writer.merge_into(baseline, mode == SnapshotMode::Add);
} catch (const std::filesystem::filesystem_error& failure) {
    throw Error(to_text(failure.path1()), failure.code().message());
}

Selection select_by_baseline(const BuildLocation& build, const Path& baseline, const SelectOptions& options) {
    [[maybe_unused]] const auto reading = read_ahead(build, *options.common.repositories);
    auto stored = std::async(open_baseline, baseline);
    auto selection = analyze(without(build, baseline), options,
                             [&](Chooser& chooser) { compare(chooser, baseline, *stored.get(), options); });
    selection.baseline = baseline;
    return selection;
}

Selection select_since(const BuildLocation& build, const Since& since, const SelectOptions& options) {
    [[maybe_unused]] const auto reading = read_ahead(build, *options.common.repositories);
    Base base;
    auto selection = analyze(since.store.empty() ? build : without(build, since.store / "baselines"), options,
                             [&](Chooser& chooser) {
                                 base = find_base(build, chooser.build().section_name(), since);
                                 compare(chooser, base.baseline, *open_baseline(base.baseline), options);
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
