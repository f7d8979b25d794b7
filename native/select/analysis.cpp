#include "select/analysis.h"

#include "build/repository.h"
#include "select/change_mapping.h"
#include "select/merge.h"
#include "support/parallel.h"
#include "support/text.h"

namespace testtrace {
namespace {

/// The changed files, or why they call for a full run.
struct ChangeList {
    Path root;
    std::vector<LocatedChange> files;
    std::optional<Notice> full_run;
};

ChangeList read_changes(const BuildLocation& build, const AnalysisRequest& request) {
    ChangeList list{repository_root(build)};
    if (list.root.empty()) {
        list.root = std::filesystem::current_path();
    }
    try {
        list.files = read_change_list(request.changed_files, list.root);
    } catch (const std::exception& error) {
        list.full_run = {Code::ChangeNotMapped, error.what()};
    }
    for (const auto& file : list.files) {
        for (const auto& glob : request.full_run_globs) {
            if (!list.full_run && matches_glob(glob, file.name)) {
                list.full_run = {Code::ChangeNotMapped,
                                 file.name + " matches " + glob + " of --force-full-run-paths"};
            }
        }
    }
    return list;
}

Selection select_by_list(const TestBuild& build, const ChangeList& list, const SelectOptions& options) {
    try {
        return select_by_changes(build.location, map_changes(build, list.files, list.root), options);
    } catch (const std::exception& error) {
        return select_everything(build.location, {Code::ChangeNotMapped, error.what()});
    }
}

Analysis analyze_one(const TestBuild& build, const AnalysisRequest& request, const ChangeList& list) {
    if (build.unusable) {
        return {{build.unusable}};
    }
    if (list.full_run) {
        return {select_everything(build.location, *list.full_run)};
    }
    auto options = request.options;
    options.always_run.insert(options.always_run.end(), build.always_run.begin(), build.always_run.end());
    if (request.baseline.empty() && request.earlier_output.empty() && request.since.ref.empty()) {
        if (request.changed_files.empty() && request.shard) {
            return {select_all_tests(build.location, "no baseline is given")};
        }
        if (request.changed_files.empty()) {
            return {select_everything(
                build.location, {Code::BaselineMissing,
                                 "none of --manifest, --baseline, --since and --changed-files is given"})};
        }
        return {select_by_list(build, list, options), true};
    }
    auto selection = !request.baseline.empty() ? select_by_baseline(build.location, request.baseline, options)
                     : !request.earlier_output.empty()
                         ? select_by_earlier_build(build.location, request.earlier_output, options)
                         : select_since(build.location, request.since, options);
    const auto& notice = selection.run_everything;
    if (notice && notice->code <= Code::BaselineForeign && !request.changed_files.empty()) {
        return {select_by_list(build, list, options),
                true,
                {notice->line() + "; using the changed files instead"}};
    }
    return {std::move(selection)};
}

/// Leaves the selections as they are, and returns false, if no test at all is of these frameworks.
bool keep_frameworks(std::vector<Selection>& parts, std::span<const Framework> frameworks) {
    const auto is_other = [&](const TestChoice& test) {
        return std::ranges::find(frameworks, test.name.framework) == frameworks.end();
    };
    const auto has_none = [&](const TestAssembly& assembly) {
        return std::ranges::all_of(assembly.tests, is_other);
    };
    const auto is_irrelevant = [&](const Selection& part) {
        return lists_every_test(part) && std::ranges::all_of(part.assemblies, has_none);
    };
    if (std::ranges::all_of(parts, is_irrelevant)) {
        return false;
    }
    std::erase_if(parts, is_irrelevant);
    for (auto& part : parts) {
        if (lists_every_test(part)) {
            std::erase_if(part.assemblies, has_none);
            for (auto& assembly : part.assemblies) {
                std::erase_if(assembly.tests, is_other);
            }
        }
    }
    return true;
}

void warn_of_idle_patterns(Analysis& analysis, std::span<const std::string> patterns) {
    for (const auto& pattern : patterns) {
        const auto matches = [&](const TestChoice& test) { return test.name.matches({&pattern, 1}); };
        if (std::ranges::none_of(analysis.selection.assemblies, [&](const TestAssembly& one) {
                return std::ranges::any_of(one.tests, matches);
            })) {
            analysis.warnings.push_back("--always-run " + pattern +
                                        " matches no test; a name is Namespace.Class.Method");
        }
    }
}

}  // namespace

Analysis analyze(std::span<const TestBuild> builds, const AnalysisRequest& request) {
    const auto list =
        request.changed_files.empty() ? ChangeList() : read_changes(builds.front().location, request);
    std::vector<Analysis> results(builds.size());
    parallel_for(builds.size(), [&](std::size_t index) {
        results[index] = analyze_one(builds[index], request, list);
        if (request.shard) {
            keep_shard(results[index].selection, *request.shard);
        }
    });

    if (!request.since.ref.empty()) {
        for (const auto& build : builds) {
            remove_base_checkout(build.location);
        }
    }

    Analysis analysis;
    std::vector<Selection> parts;
    for (std::size_t index = 0; index < builds.size(); ++index) {
        auto& [part, used_symbols, warnings] = results[index];
        const auto& location = builds[index].location;
        if (part.run_everything && part.assemblies.empty() && !location.test_assembly.empty()) {
            part.assemblies.push_back({std::string(stem_of(location.test_assembly)),
                                       location.output / to_path(location.test_assembly)});
        }
        parts.push_back(std::move(part));
        analysis.used_symbols |= used_symbols;
        analysis.warnings.insert(analysis.warnings.end(), warnings.begin(), warnings.end());
    }
    if (!request.frameworks.empty() && !keep_frameworks(parts, request.frameworks)) {
        const Notice none{Code::NoTestsFound, "no test is of the framework that --test-framework names"};
        for (auto& part : parts) {
            select_all(part, none);
        }
    }
    analysis.selection = merge(std::move(parts), analysis.warnings);
    warn_of_idle_patterns(analysis, request.options.always_run);
    if (analysis.used_symbols && list.files.empty()) {
        analysis.warnings.push_back(to_text(request.changed_files) + " names no file");
    }
    analysis.warnings.erase(std::ranges::unique(analysis.warnings).begin(), analysis.warnings.end());
    return analysis;
}

}  // namespace testtrace
