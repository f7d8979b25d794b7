#include "api/test_run.h"

#include "runners/handover.h"
#include "runners/plan.h"
#include "runners/platform.h"
#include "runners/results.h"
#include "select/record.h"
#include "support/environment.h"

namespace testtrace {
namespace {

using Tests = std::span<const TestChoice>;

Path assembly_of(const TaskProject& project) {
    return project.build.output / to_path(project.build.test_assembly);
}

Fields prepare_vstest(const Fields& request, const TaskProject& project, Tests tests,
                      const std::optional<Watch>& watched) {
    VSTestRun run{.settings = resolve_path(project.folder, request.get("Settings")),
                  .filter = request.get("Filter"),
                  .overrides = request.all("Override")};
    if (!tests.empty()) {
        run = narrow(run, tests, project.scratch);
    }
    if (watched) {
        run = watch(run, project.watch_folder, project.runtime / hooks_assembly, watched->variables);
    }
    Fields answer;
    answer.add("Skip", run.skip ? "true" : "false").add("Settings", to_text(run.settings));
    for (const auto& text : run.overrides) {
        answer.add("Override", text);
    }
    return answer;
}

Fields prepare_bridge(const Fields& request, const TaskProject& project, Tests tests, bool is_watched) {
    // The platform's task appends the arguments after `--` to its command line, unquoted.
    auto line = request.get("Arguments");
    for (const auto& text : request.all("Override")) {
        line.append(" ").append(text);
    }
    auto arguments = narrow(PlatformRun{assembly_of(project), project.folder, split_command_line(line)},
                            tests, project.scratch)
                         .arguments;
    if (is_watched) {
        arguments.push_back(watching_argument(project.watch_folder));
    }
    return Fields().add("Arguments", join_command_line(arguments));
}

Fields prepare_launcher(const Fields& request, const TaskProject& project, Tests tests,
                        const std::optional<Watch>& watched) {
    const auto launcher = to_text(project.runtime / program_file("testtrace-launcher"));
    if (!can_execute(to_path(launcher))) {
        throw Error(launcher, "cannot be executed");
    }
    // What the launcher prints is hidden. A rehearsal with what the user typed lets the summary say so, if
    // their options rule narrowing out.
    const auto arguments = request.get("Arguments");
    const auto folder = resolve_path(project.startup, request.get("WorkingDirectory"));
    PlatformRun asked{assembly_of(project), folder.empty() ? project.startup : folder,
                      split_command_line(arguments)};
    std::ranges::copy(request.all("HostArgument"), std::back_inserter(asked.arguments));
    narrow(asked, tests, project.scratch);

    Handover handover{asked.assembly, {tests.begin(), tests.end()}};
    if (watched) {
        handover.arguments = {watching_argument(project.watch_folder)};
        handover.variables = watched->variables;
    }
    const std::vector ours{to_text(write_handover(handover, project.scratch)), request.get("Command")};
    return Fields().add("Command", launcher).add("Arguments", join_command_line(ours) + " " + arguments);
}

}  // namespace

Fields prepare_run(const Fields& request, const TaskProject& project, Tests tests,
                   const std::optional<Watch>& watch) {
    if (project.runner == "vstest") {
        return prepare_vstest(request, project, tests, watch).add("Changed", "true");
    }
    if (uses_framework(tests, Framework::TUnit) && has_tests_to_run(tests) &&
        request.get("Language") != "C#") {
        throw Error("TUnit tests can be left out only in a C# project");
    }
    return (project.runner == "bridge" ? prepare_bridge(request, project, tests, watch.has_value())
                                       : prepare_launcher(request, project, tests, watch))
        .add("Changed", "true");
}

std::string filter_of(const Fields& request, const TaskProject& project) {
    auto filter = request.get("Filter");
    auto words = split_command_line(request.get("Arguments"));
    std::ranges::copy(request.all(project.runner == "platform" ? "HostArgument" : "Override"),
                      std::back_inserter(words));
    auto settings = resolve_path(project.folder, request.get("Settings"));
    bool is_value = false;
    for (std::size_t index = 0; index < words.size(); ++index) {
        const auto& word = words[index];
        is_value =
            matches_any({"--*filter*", "NUnit.Where*", "@*"}, word) || (is_value && !word.starts_with('-'));
        filter += is_value ? word + " " : "";
        settings = word == "--settings" && index + 1 < words.size()
                       ? resolve_path(project.startup, words[index + 1])
                       : settings;
    }
    try {
        return filter + user_filter(read_settings(settings), "");
    } catch (const Error&) {
        return filter;  // The runner will refuse the file too.
    }
}

}  // namespace testtrace
