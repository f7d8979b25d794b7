#include "api/watch.h"

#include "report/shadow.h"
#include "report/summary.h"
#include "runners/handover.h"
#include "runners/plan.h"
#include "runners/results.h"
#include "select/build.h"
#include "select/record.h"
#include "support/file_bytes.h"

namespace testtrace {
namespace {

/// Holds the path of the baseline to write. By the end of the run, tests may have left the checkout unclean.
Path target_note(const TaskProject& project) {
    return project.watch_folder / "target";
}

Path choices_note(const TaskProject& project) {
    return project.watch_folder / "choices";
}

Path target_of(const TaskProject& project) {
    if (project.since.ref == since_last_run && (project.record.empty() || project.record == since_last_run)) {
        return last_run_file(project.build, Build(project.build).section_name());
    }
    return project.output_baseline(project.record);
}

std::vector<std::string> conclude(const TaskProject& project, std::string_view filter) {
    const auto outcomes = read_results(project.watch_folder);
    const auto tests = read_handover(choices_note(project)).tests;
    if (outcomes.empty() && (project.is_shadow || has_tests_to_run(tests))) {
        throw Error(project.runner != "vstest" && project.language != "C#"
                        ? "on Microsoft.Testing.Platform, only C# projects report their results"
                        : "the runner reported no result");
    }
    std::vector<std::string> lines;
    if (project.is_shadow) {
        const Shadow shadow(tests, outcomes);
        lines.push_back(shadow.text());
        if (!project.report.empty()) {
            shadow.add_to_report(project.report);
        }
    }
    if (exists(target_note(project))) {
        const auto summary = end_recording(project.build, project.watch_folder, outcomes, filter,
                                           to_path(read_file(target_note(project))));
        if (!project.record.empty()) {
            lines.push_back(describe_recording(summary));
        }
    }
    return lines;
}

}  // namespace

Watch begin_watch(const TaskProject& project, const Selection& selection) {
    if (const auto target = target_of(project); !target.empty()) {
        begin_recording(without(project.build, target), selection, project.watch_folder);
        replace_file(target_note(project), to_text(target));
    }
    const Handover choices{.tests = selection.assemblies.empty() ? std::vector<TestChoice>()
                                                                 : selection.assemblies.front().tests};
    rename(write_handover(choices, project.watch_folder), choices_note(project));
    return {project.record.empty() ? std::vector<std::string>()
                                   : begin_tracing(project.build, project.watch_folder, project.runtime)};
}

std::vector<std::string> end_watch(const TaskProject& project, std::string_view filter) {
    std::vector<std::string> lines;
    try {
        lines = exists(choices_note(project)) ? conclude(project, filter) : lines;
    } catch (const std::exception& error) {
        lines = {"nothing is kept of this run, " + Notice{Code::NotRecorded, error.what()}.line()};
    }
    std::error_code ignored;
    remove_all(project.watch_folder, ignored);
    for (auto& line : lines) {
        line = project_line(project.name, project.framework, line);
    }
    return lines;
}

}  // namespace testtrace
