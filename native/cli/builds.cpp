#include "cli/builds.h"

#include <set>

#include "build/repository.h"
#include "cli/suggestion.h"
#include "select/store.h"
#include "support/spelling.h"
#include "support/text.h"

namespace testtrace {
namespace {

namespace fs = std::filesystem;

BuildLocation common_location(const Request& request) {
    BuildLocation location{.output = typed_path(request.folder),
                           .include_assemblies = split_patterns(request.include_assemblies),
                           .exclude_assemblies = split_patterns(request.exclude_assemblies),
                           .not_inputs = redirected_files()};
    for (const auto& path : request.input_files) {
        location.inputs.push_back({typed_path(path)});
    }
    for (const auto& [tests, path] : request.input_files_for) {
        location.inputs.push_back({typed_path(path), split_patterns({tests})});
    }
    for (const auto& path : {request.baseline, request.earlier_folder, request.changed_files}) {
        // A pipe has no place among files.
        if (std::error_code unknown; !path.empty() && !fs::is_other(to_path(path), unknown)) {
            location.not_inputs.push_back(typed_path(path));
        }
    }
    return location;
}

void check_framework(const std::vector<Project>& projects, const std::string& framework) {
    std::set<std::string> frameworks;
    for (const auto& project : projects) {
        if (project.runs_tests) {
            frameworks.insert(project.framework);
        }
    }
    if (!framework.empty() && !frameworks.empty()) {
        throw UsageError("no test project targets " + framework + "; they target " +
                         listed(std::vector(frameworks.begin(), frameworks.end())));
    }
}

void keep_assembly(std::vector<TestBuild>& builds, std::string_view name) {
    std::vector<std::string> names;
    std::ranges::transform(builds, std::back_inserter(names), [](const TestBuild& build) {
        return std::string(stem_of(build.location.test_assembly));
    });
    const auto chosen = choose_assembly(name, names);
    std::erase_if(builds,
                  [&](const TestBuild& build) { return stem_of(build.location.test_assembly) != chosen; });
}

std::vector<TestBuild> project_builds(const Request& request, const BuildLocation& common,
                                      const Console& console) {
    ProjectQuery query{.solution = existing_file("--solution", request.solution),
                       .configuration = request.configuration,
                       .properties = request.properties,
                       .to_run = request.to_run};
    for (const auto& project : request.projects) {
        query.projects.push_back(existing_file("--project", project));
    }
    ProjectSet set;
    try {
        set = load_projects(query);
    } catch (const std::exception& error) {
        return {{.location = common, .unusable = Notice{Code::BuildUnreadable, error.what()}}};
    }
    console.detail(set.reason_for_msbuild.empty() ? "read the project files"
                                                  : "asked MSBuild, because of " + set.reason_for_msbuild);

    auto builds = test_builds(set.projects, query, request.framework, common);
    if (builds.empty()) {
        check_framework(set.projects, request.framework);
        return {
            {.location = common, .unusable = Notice{Code::NoTestsFound, "none of the projects runs tests"}}};
    }
    if (!request.assembly.empty()) {
        keep_assembly(builds, request.assembly);
    }
    return builds;
}

/// The runsettings files that this run may write. As inputs, they would make the next run a full one.
std::vector<Path> own_runsettings(const std::vector<TestBuild>& builds, const Path& folder) {
    std::vector<Path> files;
    for (const auto& build : builds) {
        std::error_code unreadable;
        for (const auto& entry : fs::directory_iterator(build.location.output, unreadable)) {
            const auto file = folder / entry.path().filename().replace_extension(".runsettings");
            if (entry.path().extension() == ".dll" && fs::exists(file)) {
                files.push_back(file);
            }
        }
    }
    return files;
}

}  // namespace

std::vector<TestBuild> find_builds(const Request& request, const Console& console) {
    const auto common = common_location(request);
    auto builds =
        request.folder.empty() ? project_builds(request, common, console) : std::vector<TestBuild>{{common}};
    const auto written = request.format == "runsettings"
                             ? own_runsettings(builds, typed_path(request.output_folder))
                             : std::vector<Path>();
    for (auto& build : builds) {
        auto& location = build.location;
        location.not_inputs.insert(location.not_inputs.end(), written.begin(), written.end());
        console.detail("build: " + to_text(location.output / to_path(location.test_assembly)));
    }
    return builds;
}

Since since_of(const Request& request) {
    return {request.since,         typed_path(request.store), request.max_age, typed_path(request.solution),
            request.configuration, common_location(request)};
}

Path output_baseline(const Request& request, const BuildLocation& build) {
    if (request.baseline.empty()) {
        throw UsageError("give the baseline to write with --output");
    }
    return request.baseline == present_commit
               ? baseline_of_present_commit(repository_root(build), typed_path(request.store))
               : typed_path(request.baseline);
}

Path typed_path(std::string_view text) {
    if (text.empty()) {
        return {};
    }
    const auto path = as_listed(fs::absolute(to_path(text)).lexically_normal());
    return path.has_filename() ? path : path.parent_path();
}

Path existing_file(std::string_view option, std::string_view text) {
    auto path = typed_path(text);
    if (!text.empty() && (!fs::exists(path) || fs::is_directory(path))) {
        throw UsageError(option, "there is no file " + to_text(path));
    }
    return path;
}

std::vector<std::string> split_patterns(const std::vector<std::string>& values) {
    std::vector<std::string> patterns;
    for (const auto& value : values) {
        const auto parts = split(value, ";");
        patterns.insert(patterns.end(), parts.begin(), parts.end());
    }
    return patterns;
}

std::string choose_assembly(std::string_view name, const std::vector<std::string>& names) {
    const auto typed = lower_case(name);
    const auto found = std::ranges::find_if(names, [&](const std::string& one) {
        return typed == lower_case(one) || typed == lower_case(one) + ".dll";
    });
    if (found == names.end()) {
        const std::set distinct(names.begin(), names.end());
        throw UsageError("there is no test assembly " + std::string(name) + " among " +
                         listed(std::vector(distinct.begin(), distinct.end())) + suggest(name, names));
    }
    return *found;
}

}  // namespace testtrace
