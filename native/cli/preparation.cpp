#include "cli/preparation.h"

#include <fmt/format.h>

#include "build/tree.h"
#include "cli/builds.h"
#include "projects/plain_solution.h"
#include "report/summary.h"
#include "select/analysis.h"
#include "select/merge.h"
#include "support/interruption.h"
#include "support/parallel.h"
#include "support/scratch_folder.h"
#include "support/text.h"

namespace testtrace {
namespace {

Request naming(Request request, const Path& target) {
    if (target.extension() == ".dll") {
        request.folder = to_text(target.parent_path());
    } else if (is_solution(target)) {
        request.solution = to_text(target);
    } else {
        request.projects = {to_text(target)};
    }
    return request;
}

std::vector<TestBuild> builds_of(const Request& request, const Path& target, const Console& console) {
    auto builds = find_builds(request, console);
    throw_if_interrupted();
    if (!request.folder.empty()) {
        builds.front().location.test_assembly = to_text(target.filename());
    } else if (builds.front().project.file.empty()) {
        throw CodedError(Code::TestsNotListed, builds.front().unusable->message);
    } else if (target.extension() != ".proj" && request.solution.empty()) {
        // As under `dotnet test`, the test projects that a project refers to do not run.
        std::erase_if(builds, [&](const TestBuild& build) { return build.project.file != target; });
    }
    if (builds.empty()) {
        throw CodedError(Code::TestsNotListed, to_text(target) + " runs no tests");
    }
    return builds;
}

Selection selection_of(const std::vector<TestBuild>& builds, const RunRequest& run, const Request& request,
                       const Console& console) {
    if (!run.selects()) {
        std::vector<Selection> parts(builds.size());
        parallel_for(builds.size(), [&](std::size_t index) {
            parts[index] = select_everything(builds[index].location, {});
        });
        std::vector<std::string> no_news;
        return merge(std::move(parts), no_news);
    }
    auto analysis = analyze(builds, {.baseline = typed_path(request.baseline),
                                     .since = since_of(request),
                                     .options = {split_patterns(request.always_run)}});
    throw_if_interrupted();
    for (const auto& warning : analysis.warnings) {
        console.warning(warning);
    }
    console.note(describe_outcome(analysis.selection));
    return std::move(analysis.selection);
}

/// Nothing if the assembly need not start.
std::optional<std::vector<TestChoice>> choices_for(const BuildLocation& build, Selection& selection) {
    const auto assembly = std::ranges::find(selection.assemblies, build.output / to_path(build.test_assembly),
                                            &TestAssembly::file);
    if (assembly == selection.assemblies.end()) {
        return std::vector<TestChoice>();
    }
    if (!selection.run_everything && std::ranges::none_of(assembly->tests, &TestChoice::selected)) {
        return std::nullopt;
    }
    for (auto& test : assembly->tests) {
        test.selected |= selection.run_everything.has_value();
    }
    return std::move(assembly->tests);
}

std::string unique_label(const TestBuild& build, const std::vector<TestBuild>& builds) {
    const auto label_of = [](const TestBuild& one) {
        const auto& framework = one.project.framework;
        return fmt::format("{} ({})", stem_of(one.location.test_assembly),
                           framework.empty() ? to_text(one.location.output.filename()) : framework);
    };
    const auto label = label_of(build);
    const auto earlier = std::ranges::count(std::span(builds.data(), &build), label, label_of);
    return earlier == 0 ? label : fmt::format("{} #{}", label, earlier + 1);
}

Module module_of(const TestBuild& build, std::string label, const RunRequest& request,
                 const Console& console) {
    const auto assembly = build.location.output / to_path(build.location.test_assembly);
    Module module{std::move(label), {.assembly = assembly}};
    try {
        if (build.unusable) {
            throw Error(build.unusable->message);
        }
        module.launch = plan_launch(assembly, build.project.file.parent_path(), build.project.run_properties,
                                    request.dotnet);
    } catch (const UsageError&) {
        throw;
    } catch (const std::exception& error) {
        module.problems.push_back(
            {Code::TestsNotListed, std::string("its tests cannot be started: ") + error.what()});
    }
    for (const auto& ignored : module.launch.ignored) {
        console.warning(Notice{Code::OptionIgnored, ignored + " do not run under the supervisor"}.line());
    }
    return module;
}

}  // namespace

Preparation prepare(const RunRequest& request, Building building, const Console& console) {
    const auto named = request.target.empty() ? std::filesystem::current_path() : request.target;
    const auto target = is_directory(named) ? target_in(named) : named;
    for (const auto& ignored : request.dotnet.ignored) {
        console.warning(Notice{Code::OptionIgnored, ignored + " has no effect under the supervisor"}.line());
    }
    const ScratchFolder scratch;
    const auto affected = affected_part(target, request, scratch.path(), console);
    if (affected.empty()) {
        return {};
    }
    if (!request.dotnet.no_build && target.extension() != ".dll") {
        dotnet_build(affected, request, building, console);
    }
    const auto builds = builds_of(naming(request.builds, affected), affected, console);
    auto selection = selection_of(builds, request, naming(request.builds, target), console);
    console.detail("read the builds");

    Preparation prepared;
    for (std::size_t index = 0; index < builds.size(); ++index) {
        auto choices = choices_for(builds[index].location, selection);
        if (!choices) {
            continue;
        }
        const auto label = unique_label(builds[index], builds);
        prepared.modules.push_back(module_of(builds[index], label, request, console));
        prepared.choices.push_back(std::move(*choices));
        prepared.builds.push_back({label, builds[index].location});
    }
    return prepared;
}

}  // namespace testtrace
