#include "api/project.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <functional>

#include "projects/outline.h"
#include "select/store.h"
#include "support/spelling.h"
#include "support/text.h"

namespace testtrace {
namespace {

bool holds(const Path& folder, const Path& file) {
    return !folder.empty() && std::ranges::mismatch(folder, file).in1 == folder.end();
}

std::vector<DeclaredInput> declared_inputs(const Fields& request, const TaskProject& project) {
    std::vector<DeclaredInput> inputs;
    const auto paths = request.all("Input");
    const auto wildcards = request.all("InputTests");
    for (std::size_t i = 0; i < paths.size(); ++i) {
        const auto tests = split(wildcards.at(i), ";");
        inputs.push_back({resolve_path(project.folder, paths[i]), {tests.begin(), tests.end()}});
    }
    inputs.insert(inputs.end(), project.since.common.inputs.begin(), project.since.common.inputs.end());
    return inputs;
}

Since since_of(const Fields& request, const Path& startup) {
    Since since{.ref = std::string(trim(request.get("Since"))),
                .store = resolve_path(startup, request.get("Store")),
                .configuration = request.get("Configuration")};
    if (const auto age = request.get("MaxAge");
        !age.empty() &&
        std::from_chars(age.data(), age.data() + age.size(), since.max_age).ptr != age.data() + age.size()) {
        throw UsageError(fmt::format("TestTraceMaxAge is '{}'; it must be a number of commits", age));
    }
    // Outside a solution, MSBuild fills in a placeholder.
    if (const auto solution = resolve_path(startup, request.get("Solution")); is_regular_file(solution)) {
        since.solution = solution;
    }
    const auto typed = request.get("TypedInputs");
    for (const auto path : split(typed, ";")) {
        since.common.inputs.push_back({resolve_path(startup, path), {}});
    }
    return since;
}

void check_combination(const TaskProject& project) {
    const bool compares = !project.baseline.empty() || !project.since.ref.empty();
    if (!project.baseline.empty() && !project.since.ref.empty()) {
        throw UsageError("set either TestTraceBaseline or TestTraceSince");
    }
    if (project.is_shadow && (!compares || project.shard)) {
        throw UsageError("TestTraceShadow needs TestTraceBaseline or TestTraceSince, and no TestTraceShard");
    }
    if (!project.record.empty() &&
        (project.record == since_last_run) != (project.since.ref == since_last_run)) {
        throw UsageError(
            "TestTraceRecord=last-run goes with TestTraceSince=last-run, and no other recording does");
    }
    if (const auto snapshot = resolve_path(project.startup, project.snapshot);
        !project.baseline.empty() && !snapshot.empty() &&
        weakly_canonical(project.baseline) == weakly_canonical(snapshot)) {
        throw UsageError(to_text(project.baseline),
                         "is both TestTraceBaseline and TestTraceSnapshot, so the build would be compared "
                         "with itself; write the snapshot to another file");
    }
}

/// Projects in different folders may share a name, so the name of a report also tells where its project is.
Path report_file(const Path& folder, const TaskProject& project) {
    const auto place = to_text(project.build.project.lexically_relative(project.startup));
    const auto hash = static_cast<std::uint32_t>(std::hash<std::string>()(place));
    return folder / to_path(fmt::format("{}.{}.{:08x}{}.json", project.name, project.framework, hash,
                                        project.shard ? fmt::format(".{}", project.shard->number) : ""));
}

}  // namespace

bool is_on(const Fields& request, const std::string& name, bool by_default) {
    const auto value = lower_case(trim(request.get(name)));
    if (!is_one_of(value, {"", "true", "false"})) {
        throw UsageError(
            fmt::format("TestTrace{} is '{}'; it must be true or false", name, request.get(name)));
    }
    return value.empty() ? by_default : value == "true";
}

Path TaskProject::output_baseline(const std::string& written) const {
    return written == present_commit ? baseline_of_present_commit(folder, since.store)
                                     : resolve_path(startup, written);
}

TaskProject::TaskProject(const Fields& request)
    : language(request.get("Language")),
      runner(request.get("Runner")),
      framework(request.get("TargetFramework")),
      startup(to_path(request.get("StartupDirectory"))),
      runtime(to_path(request.get("NativeDirectory"))) {
    is_on(request, "Enabled", true);  // The targets have acted on it, but cannot tell a misspelling.
    build.project = to_path(request.get("Project"));
    name = to_text(build.project.stem());
    folder = build.project.parent_path();
    scratch = resolve_path(folder, request.get("IntermediateOutputPath")) / "testtrace";

    baseline = resolve_path(startup, request.get("Baseline"));
    since = since_of(request, startup);
    snapshot = trim(request.get("Snapshot"));
    record = trim(request.get("Record"));
    is_shadow = is_on(request, "Shadow", false);
    if (const auto text = request.get("Shard"); !text.empty()) {
        shard.emplace("TestTraceShard", text);
    }
    check_combination(*this);
    watch_folder = scratch / ("run-" + request.get("Run"));
    const auto reports = resolve_path(startup, request.get("ReportDirectory"));
    if (!reports.empty()) {
        report = report_file(reports, *this);
    }

    BuildFiles build_files;
    always_run = always_run_wildcards(to_text(build.project), build_files);
    for (const auto& list : request.all("AlwaysRun")) {
        const auto wildcards = split(list, ";");
        always_run.insert(always_run.end(), wildcards.begin(), wildcards.end());
    }

    const auto assembly = resolve_path(folder, request.get("TargetPath"));
    build.output = assembly.parent_path();
    build.test_assembly = to_text(as_listed(assembly).filename());
    build.package_assemblies = request.all("PackageAssembly");
    build.inputs = declared_inputs(request, *this);
    auto& sources = build.compiled_sources.emplace();
    for (const auto& source : request.all("Source")) {
        sources.push_back(resolve_path(folder, source));
    }
    const auto solution = since.solution.parent_path();
    build.fallback_root = holds(solution, folder) ? solution : holds(startup, folder) ? startup : folder;
    build.not_inputs = {scratch, baseline, report};
    if (!reports.empty() && !holds(reports, folder)) {
        build.not_inputs.push_back(reports);
    }
    std::erase(build.not_inputs, Path());
}

}  // namespace testtrace
