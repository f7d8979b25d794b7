#include "select/test_builds.h"

#include <set>

#include "support/text.h"

namespace testtrace {
namespace {

/// Nothing if it leads to a project that is not among `projects`, whose own references are unknown.
std::optional<std::set<Path>> reference_closure(const Project& start, const std::vector<Project>& projects) {
    std::set<Path> closure;
    for (std::vector<Path> open{start.file}; !open.empty();) {
        const auto file = std::move(open.back());
        open.pop_back();
        if (!closure.insert(file).second) {
            continue;
        }
        const auto frameworks = std::ranges::equal_range(projects, file, {}, &Project::file);
        if (frameworks.empty()) {
            return std::nullopt;
        }
        for (const auto& project : frameworks) {
            open.insert(open.end(), project.references.begin(), project.references.end());
        }
    }
    return closure;
}

/// The same folder as under MSBuild, so that a baseline from either serves the other.
Path fallback_root(const Project& project, const ProjectQuery& query) {
    for (const auto& folder : {query.solution.parent_path(), std::filesystem::current_path()}) {
        if (!folder.empty() && to_text(project.file).starts_with(to_text(folder / ""))) {
            return folder;
        }
    }
    return project.file.parent_path();
}

TestBuild build_of(const Project& project, const ProjectQuery& query, const BuildLocation& common) {
    TestBuild build{common, project.always_run};
    build.project = project;
    auto& location = build.location;
    location.output = project.target.parent_path();
    location.project = project.file;
    location.test_assembly = to_text(project.target.filename());
    location.fallback_root = fallback_root(project, query);
    location.inputs.insert(location.inputs.end(), project.inputs.begin(), project.inputs.end());
    if (!project.is_restored) {
        build.unusable = {Code::BuildUnreadable,
                          to_text(project.file) + " has not been restored; build it first"};
    } else if (!exists(project.target)) {
        build.unusable = {Code::BuildUnreadable, "there is no " + to_text(project.target) +
                                                     "; build with -c " + query.configuration +
                                                     ", or name what was built with -c and -f"};
    }
    return build;
}

}  // namespace

std::vector<TestBuild> test_builds(const std::vector<Project>& projects, const ProjectQuery& query,
                                   std::string_view framework, const BuildLocation& common) {
    std::vector<TestBuild> builds;
    for (const auto& project : projects) {
        const bool is_wanted = framework.empty() || lower_case(project.framework) == lower_case(framework);
        if (!is_wanted || !project.runs_tests) {
            continue;
        }
        auto& build = builds.emplace_back(build_of(project, query, common));
        if (const auto closure = reference_closure(project, projects)) {
            for (const auto& other : projects) {
                (closure->contains(other.file) ? build.needed : build.unrelated).push_back(other);
            }
        }
    }
    return builds;
}

}  // namespace testtrace
