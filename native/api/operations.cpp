#include "api/operations.h"

#include <unistd.h>

#include <algorithm>

#include "api/project.h"
#include "api/prune.h"
#include "report/json.h"
#include "report/summary.h"
#include "runners/arguments.h"
#include "runners/handover.h"
#include "runners/plan.h"
#include "runners/platform.h"
#include "runners/vstest.h"
#include "select/select.h"

namespace testtrace {
namespace {

Fields failure(const Notice& notice) {
    return Fields().add("ErrorCode", notice.label()).add("Error", notice.message);
}

void snapshot(const TaskProject& project) {
    // Later, a missing input is a change. Here it can only be a mistyped one, which would protect nothing.
    for (const auto& input : project.build.inputs) {
        if (!exists(input.path)) {
            throw UsageError(to_text(input.path), "is a TestTraceInput, but there is no such file or folder");
        }
    }
    take_snapshot({&project.build, 1}, project.snapshot, SnapshotMode::Add);
}

Fields prepare_vstest(const Fields& request, const TaskProject& project, const TestAssembly& assembly) {
    const VSTestRun asked{.settings = resolve_path(project.folder, request.get("Settings")),
                          .filter = request.get("Filter"),
                          .overrides = request.all("Override")};
    const auto run = narrow(asked, assembly.tests, project.scratch);
    Fields answer;
    answer.add("Skip", run.skip ? "true" : "false").add("Settings", to_text(run.settings));
    for (const auto& text : run.overrides) {
        answer.add("Override", text);
    }
    return answer;
}

void require_tunit_hook(const Fields& request, const TestAssembly& assembly) {
    if (uses_framework(assembly.tests, Framework::TUnit) && has_tests_to_run(assembly.tests) &&
        request.get("Language") != "C#") {
        throw Error("TUnit tests can be left out only in a C# project");
    }
}

Fields prepare_bridge(const Fields& request, const TaskProject& project, const TestAssembly& assembly) {
    require_tunit_hook(request, assembly);
    // The platform's task appends the arguments after `--` to its command line, unquoted.
    auto line = request.get("Arguments");
    for (const auto& text : request.all("Override")) {
        line.append(" ").append(text);
    }
    const PlatformRun asked{assembly.file, project.folder, split_command_line(line)};
    return Fields().add("Arguments",
                        join_command_line(narrow(asked, assembly.tests, project.scratch).arguments));
}

Fields prepare_launcher(const Fields& request, const TaskProject& project, const TestAssembly& assembly) {
    require_tunit_hook(request, assembly);
    const auto launcher = request.get("NativeDirectory") + "/testtrace-launcher";
    if (::access(launcher.c_str(), X_OK) != 0) {
        throw Error(launcher, "cannot be executed");
    }
    // What the launcher prints is hidden. A rehearsal with what the user typed lets the summary say so, if
    // their options rule narrowing out.
    const auto arguments = request.get("Arguments");
    const auto folder = resolve_path(project.startup, request.get("WorkingDirectory"));
    PlatformRun asked{assembly.file, folder.empty() ? project.startup : folder,
                      split_command_line(arguments)};
    std::ranges::copy(request.all("HostArgument"), std::back_inserter(asked.arguments));
    narrow(asked, assembly.tests, project.scratch);

    const std::vector ours{to_text(write_handover(assembly, project.scratch)), request.get("Command")};
    return Fields().add("Command", launcher).add("Arguments", join_command_line(ours) + " " + arguments);
}

Fields prepare_run(const Fields& request, const TaskProject& project, const TestAssembly& assembly) {
    const auto operation = request.get("Operation");
    if (operation == "vstest") {
        return prepare_vstest(request, project, assembly);
    }
    if (operation == "bridge") {
        return prepare_bridge(request, project, assembly);
    }
    return operation == "platform" ? prepare_launcher(request, project, assembly) : Fields();
}

bool is_partial(const Selection& selection) {
    const auto count = count_tests(selection);
    return !selection.run_everything && count.selected < count.total;
}

Fields select(const Fields& request, const TaskProject& project) {
    const SelectOptions options{.always_run = project.always_run, .chains = !project.report.empty()};
    auto selection = project.since.ref.empty() ? select_by_baseline(project.build, project.baseline, options)
                                               : select_since(project.build, project.since, options);
    Fields answer;
    if (is_partial(selection)) {
        try {
            answer = prepare_run(request, project, selection.assemblies.at(0));
        } catch (const std::exception& error) {
            selection = select_everything(project.build, {Code::FilterNotApplied, error.what()});
        }
    }
    if (!project.report.empty()) {
        try {
            replace_file(project.report, json_report(selection));
        } catch (const Error& error) {
            throw UsageError("TestTraceReportDirectory cannot be written", error.what());
        }
    }
    const auto count = count_tests(selection);
    if (!project.since.ref.empty()) {
        answer.add("Later", "clean");
    }
    return answer.add("Summary", summary_line(selection, project.name, project.framework))
        .add("Partial", is_partial(selection) ? "true" : "false")
        .add("SelectedCount", std::to_string(count.selected))
        .add("TotalCount", std::to_string(count.total));
}

}  // namespace

Fields execute(const Fields& request) {
    if (request.get("Operation") == "prune") {
        return prune(request);
    }
    const bool is_snapshot = request.get("Operation") == "snapshot";
    try {
        const TaskProject project(request);
        if (is_snapshot) {
            snapshot(project);
            return {};
        }
        if (request.get("Operation") == "clean") {
            remove_base_checkout(project.build);
            return {};
        }
        return select(request, project);
    } catch (const UsageError& error) {
        return failure({Code::BadUsage, error.what()});
    } catch (const std::exception& error) {
        if (is_snapshot) {
            return failure({Code::SnapshotFailed, error.what()});
        }
        const Selection everything{.run_everything = Notice{Code::BuildUnreadable, error.what()}};
        const auto name = to_text(to_path(request.get("Project")).stem());
        return Fields()
            .add("Partial", "false")
            .add("Summary", summary_line(everything, name, request.get("TargetFramework")));
    }
}

}  // namespace testtrace
