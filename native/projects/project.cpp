#include "projects/project.h"

#include <algorithm>
#include <tuple>

#include "projects/evaluation.h"
#include "projects/plain_project.h"
#include "projects/plain_solution.h"
#include "support/error.h"

namespace testtrace {
namespace {

std::vector<Project> read_plain(const ProjectQuery& query) {
    const bool follows_references = query.solution.empty();
    auto files =
        follows_references ? query.projects : read_plain_solution(query.solution, query.configuration);
    BuildFiles build_files;
    std::vector<Project> projects;
    while (!files.empty()) {
        const auto file = std::move(files.back());
        files.pop_back();
        if (std::ranges::find(projects, file, &Project::file) != projects.end()) {
            continue;
        }
        for (auto& project : read_plain_project(file, query.configuration, build_files)) {
            if (follows_references) {
                files.insert(files.end(), project.references.begin(), project.references.end());
            }
            projects.push_back(std::move(project));
        }
    }
    return projects;
}

}  // namespace

ProjectSet load_projects(const ProjectQuery& query) {
    ProjectSet set;
    try {
        set.projects = read_plain(query);
        const auto is_usual = [](const Project& one) {
            return !one.runs_tests || one.run_properties.empty();
        };
        if (!query.properties.empty() || (query.to_run && !std::ranges::all_of(set.projects, is_usual))) {
            throw Error("properties that only MSBuild can evaluate");
        }
    } catch (const Error& error) {
        set = {evaluate_projects(query), error.what()};
    }
    const auto key = [](const Project& one) { return std::tie(one.file, one.framework, one.target); };
    std::ranges::sort(set.projects, {}, key);
    set.projects.erase(std::ranges::unique(set.projects, {}, key).begin(), set.projects.end());
    return set;
}

}  // namespace testtrace
