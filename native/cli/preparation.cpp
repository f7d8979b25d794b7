#include "cli/preparation.h"

#include <fmt/format.h>

#include <iostream>

#include "build/tree.h"
#include "cli/builds.h"
#include "report/summary.h"
#include "runners/plan.h"
#include "select/analysis.h"
#include "support/child.h"
#include "support/interruption.h"
#include "support/parallel.h"
#include "support/text.h"

namespace testtrace {
namespace {

/// Under a keeper, so that neither MSBuild's nodes nor the compiler's server outlive the command.
void build(const Path& target, const RunRequest& request, Building building, const Console& console) {
    std::vector<std::string> command{
        "dotnet",          "build", to_text(target), "--configuration", request.builds.configuration,
        "-nodeReuse:false"};
    // MSBuild would force a framework on the libraries of a solution too.
    if (!request.builds.framework.empty() && matches_wildcard("*proj", to_text(target))) {
        command.insert(command.end(), {"--framework", request.builds.framework});
    }
    command.insert(command.end(), request.dotnet.for_build.begin(), request.dotnet.for_build.end());
    if (building == Building::OnlyPrinted) {
        print_answer(command_text(command));
        return;
    }
    console.note("building " + to_text(target.filename()));
    Child child(command, {});
    constexpr std::chrono::milliseconds patience(100);
    while (child.wait(child.status() ? std::chrono::milliseconds() : patience) || !child.status()) {
    }
    if (child.status() != 0 || console.level() == Console::Verbose) {
        std::cerr << child.output();
    }
    if (child.status() != 0) {
        throw CodedError(Code::BuildFailed, "the build of " + to_text(target) + " failed, so no test ran");
    }
}

Request naming(Request request, const Path& target) {
    if (target.extension() == ".dll") {
        request.folder = to_text(target.parent_path());
    } else if (matches_wildcard("*.sln*", to_text(target.extension()))) {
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

std::vector<Selection> selections_of(const std::vector<TestBuild>& builds, const RunRequest& run,
                                     const Request& request, const Console& console) {
    std::vector<Selection> selections(builds.size());
    if (!run.selects()) {
        parallel_for(builds.size(), [&](std::size_t index) {
            selections[index] = select_everything(builds[index].location, {});
        });
        return selections;
    }
    const AnalysisRequest what{.baseline = typed_path(request.baseline),
                               .since = since_of(request),
                               .options = {split_patterns(request.always_run)}};
    for (std::size_t index = 0; index < builds.size(); ++index) {
        selections[index] = analyze({&builds[index], 1}, what).selection;
        throw_if_interrupted();
        const auto& location = builds[index].location;
        console.note(fmt::format("{} ({}): {}", stem_of(location.test_assembly),
                                 to_text(location.output.filename()), describe_outcome(selections[index])));
    }
    return selections;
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
    const auto where = naming(request.builds, target);
    if (!request.dotnet.no_build && where.folder.empty()) {
        build(target, request, building, console);
    }
    const auto builds = builds_of(where, target, console);
    auto selections = selections_of(builds, request, where, console);
    console.detail("read the builds");

    Preparation prepared;
    for (std::size_t index = 0; index < builds.size(); ++index) {
        auto& assemblies = selections[index].assemblies;
        auto choices = assemblies.empty() ? std::vector<TestChoice>() : std::move(assemblies.front().tests);
        if (!selections[index].run_everything && std::ranges::none_of(choices, &TestChoice::selected)) {
            continue;
        }
        const auto label = unique_label(builds[index], builds);
        prepared.modules.push_back(module_of(builds[index], label, request, console));
        prepared.choices.push_back(std::move(choices));
        prepared.builds.push_back({label, builds[index].location});
    }
    return prepared;
}

std::string command_text(const std::vector<std::string>& command) {
    std::string line;
    for (const auto& word : command) {
        const auto is_plain = [](char c) { return is_plain_name({&c, 1}) || contains("-/:=,@%", {&c, 1}); };
        const auto* quote = !word.empty() && std::ranges::all_of(word, is_plain) ? "" : "'";
        line.append(line.empty() ? "" : " ").append(quote);
        for (const char c : word) {
            line += c == '\'' ? "'\\''" : std::string{c};
        }
        line += quote;
    }
    return line + "\n";
}

}  // namespace testtrace
