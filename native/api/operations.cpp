#include "api/operations.h"

#include "api/prune.h"
#include "api/test_run.h"
#include "report/json.h"
#include "report/summary.h"
#include "select/select.h"

namespace testtrace {
namespace {

Fields failure(const Notice& notice) {
    return Fields().add("ErrorCode", notice.label()).add("Error", notice.message);
}

/// Later, a missing input is a change.
/// In a new baseline it can only be a mistyped one, which would protect nothing.
void require_inputs(const TaskProject& project) {
    for (const auto& input : project.build.inputs) {
        if (!exists(input.path)) {
            throw UsageError(to_text(input.path), "is a TestTraceInput, but there is no such file or folder");
        }
    }
}

bool is_partial(const Selection& selection) {
    const auto count = count_tests(selection);
    return !selection.run_everything && count.selected < count.total;
}

Selection choose(const Fields& request, const TaskProject& project, const CommonWork& common) {
    const SelectOptions options{.always_run = project.always_run,
                                .chains = !project.report.empty(),
                                .filter = filter_of(request, project),
                                .common = common};
    if (!project.baseline.empty()) {
        return select_by_baseline(project.build, project.baseline, options);
    }
    return project.since.ref.empty()
               ? select_all_tests(project.build,
                                  project.record.empty() ? "no baseline is given" : "to record them")
               : select_since(project.build, project.since, options);
}

std::optional<Watch> watch_if_asked(const TaskProject& project, const Selection& selection,
                                    Fields& answer) try {
    if (project.runner.empty() ||
        (project.record.empty() && !project.is_shadow && project.since.ref != since_last_run)) {
        return std::nullopt;
    }
    if (!project.record.empty()) {
        require_inputs(project);
    }
    auto watch = begin_watch(project, selection);
    // Under VSTest the targets ask for the end themselves, while they can still log.
    if (project.runner != "vstest") {
        answer.add("Later", "finish");
    }
    return watch;
} catch (const UsageError&) {
    throw;
} catch (const std::exception& error) {
    if (!project.record.empty()) {
        throw CodedError(Code::SnapshotFailed, error.what());
    }
    answer.add("Summary", project_line(project.name, project.framework,
                                       "nothing is kept of this run, " +
                                           Notice{Code::NotRecorded, error.what()}.line()));
    return std::nullopt;
}

void write_report(const TaskProject& project, const Selection& selection) try {
    if (!project.report.empty()) {
        replace_file(project.report,
                     json_report(selection, {.project = project.name + " (" + project.framework + ")"}));
    }
} catch (const Error& error) {
    throw UsageError("TestTraceReportDirectory cannot be written", error.what());
}

Fields select(const Fields& request, const TaskProject& project, const CommonWork& common) {
    auto selection = choose(request, project, common);
    Fields answer;
    if (!project.since.ref.empty()) {
        answer.add("Later", "clean");
    }
    const auto watch = watch_if_asked(project, selection, answer);
    if (project.shard) {
        keep_shard(selection, *project.shard);
    }
    bool narrows = is_partial(selection) && !project.is_shadow;
    if (narrows && !project.runner.empty()) {
        try {
            answer.append(prepare_run(request, project, selection.assemblies.at(0).tests, watch));
        } catch (const std::exception& error) {
            selection = select_everything(project.build, {Code::FilterNotApplied, error.what()});
            narrows = false;
        }
    }
    if (!narrows && watch) {
        answer.append(prepare_run(request, project, {}, watch));
    }
    write_report(project, selection);
    const auto count = count_tests(selection);
    const auto outcome = project.is_shadow
                             ? "shadow mode runs all tests, in place of " + describe_outcome(selection)
                             : describe_outcome(selection);
    return answer.add("Summary", project_line(project.name, project.framework, outcome))
        .add("Partial", narrows ? "true" : "false")
        .add("SelectedCount", std::to_string(count.selected))
        .add("TotalCount", std::to_string(count.total));
}

Fields perform(const std::string& operation, const Fields& request, const CommonWork& common) {
    const TaskProject project(request);
    Fields answer;
    if (operation == "snapshot") {
        require_inputs(project);
        take_snapshot({&project.build, 1}, project.output_baseline(project.snapshot), SnapshotMode::Add);
    } else if (operation == "clean") {
        remove_base_checkout(project.build);
    } else if (operation == "finish") {
        for (const auto& line : end_watch(project, filter_of(request, project))) {
            answer.add("Summary", line);
        }
    } else {
        answer = select(request, project, common);
    }
    return answer;
}

}  // namespace

Fields execute(const Fields& request, const CommonWork& common) {
    const auto operation = request.get("Operation");
    try {
        return operation == "prune" ? prune(request) : perform(operation, request, common);
    } catch (const UsageError& error) {
        return failure({Code::BadUsage, error.what()});
    } catch (const CodedError& error) {
        return failure(error.notice());
    } catch (const std::exception& error) {
        if (operation != "select") {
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
