#include "api/project.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <functional>

#include "support/text.h"

namespace testtrace {
namespace {

bool holds(const Path& folder, const Path& file) {
    return !folder.empty() && std::ranges::mismatch(folder, file).in1 == folder.end();
}

std::vector<DeclaredInput> declared_inputs(const Fields& request, const Project& project) {
    std::vector<DeclaredInput> inputs;
    const auto paths = request.all("Input");
    const auto wildcards = request.all("InputTests");
    for (std::size_t i = 0; i < paths.size(); ++i) {
        const auto tests = split(wildcards.at(i), ";");
        inputs.push_back({resolve_path(project.folder, paths[i]), {tests.begin(), tests.end()}});
    }
    const auto typed = request.get("TypedInputs");
    for (const auto path : split(typed, ";")) {
        inputs.push_back({resolve_path(project.startup, path), {}});
    }
    return inputs;
}

/// Projects in different folders may share a name, so the name of a report also tells where its project is.
Path report_file(const Path& folder, const Project& project) {
    const auto place = to_text(project.build.project.lexically_relative(project.startup));
    const auto hash = static_cast<std::uint32_t>(std::hash<std::string>()(place));
    return folder / to_path(fmt::format("{}.{}.{:08x}.json", project.name, project.framework, hash));
}

}  // namespace

Path resolve_path(const Path& base, std::string_view text) {
    std::string portable(trim(text));
    if (portable.empty()) {
        return {};
    }
    std::ranges::replace(portable, '\\', '/');
    const Path path = (base / to_path(portable)).lexically_normal();
    return path.has_filename() ? path : path.parent_path();
}

Project::Project(const Fields& request)
    : framework(request.get("TargetFramework")), startup(to_path(request.get("StartupDirectory"))) {
    if (const auto enabled = request.get("Enabled"); !is_one_of(lower_case(enabled), {"", "true"})) {
        throw UsageError(fmt::format("TestTraceEnabled is '{}'; it must be true or false", enabled));
    }
    build.project = to_path(request.get("Project"));
    name = to_text(build.project.stem());
    folder = build.project.parent_path();
    scratch = resolve_path(folder, request.get("IntermediateOutputPath")) / "testtrace";

    baseline = resolve_path(startup, request.get("Baseline"));
    snapshot = resolve_path(startup, request.get("Snapshot"));
    if (!baseline.empty() && !snapshot.empty() && weakly_canonical(baseline) == weakly_canonical(snapshot)) {
        throw UsageError(
            to_text(baseline),
            "is both TestTraceBaseline and TestTraceSnapshot, so the build would be compared with "
            "itself; write the snapshot to another file");
    }
    const auto reports = resolve_path(startup, request.get("ReportDirectory"));
    if (!reports.empty()) {
        report = report_file(reports, *this);
    }

    for (const auto& list : request.all("AlwaysRun")) {
        const auto wildcards = split(list, ";");
        always_run.insert(always_run.end(), wildcards.begin(), wildcards.end());
    }

    const auto assembly = resolve_path(folder, request.get("TargetPath"));
    build.output = assembly.parent_path();
    build.test_assembly = to_text(assembly.filename());
    build.package_assemblies = request.all("PackageAssembly");
    build.inputs = declared_inputs(request, *this);
    auto& sources = build.compiled_sources.emplace();
    for (const auto& source : request.all("Source")) {
        sources.push_back(resolve_path(folder, source));
    }
    const auto solution = resolve_path(startup, request.get("SolutionDirectory"));
    build.fallback_root = holds(solution, folder) ? solution : holds(startup, folder) ? startup : folder;
    build.not_inputs = {scratch, baseline, snapshot, report};
    if (!reports.empty() && !holds(reports, folder)) {
        build.not_inputs.push_back(reports);
    }
    std::erase(build.not_inputs, Path());
}

}  // namespace testtrace
