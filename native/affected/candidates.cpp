#include "affected/candidates.h"

#include <regex>

#include "build/tree.h"
#include "projects/plain_solution.h"
#include "support/error.h"
#include "support/text.h"

namespace testtrace {
namespace {

/// A Traversal project may list others of its kind.
std::vector<std::string> traversal_leaves(const std::string& file, ProjectGraph& graph) {
    std::vector<std::string> leaves;
    std::set<std::string> seen{file};
    for (std::vector open{file}; !open.empty();) {
        const auto path = std::move(open.back());
        open.pop_back();
        if (!graph.projects().at(path).doubt.empty()) {
            graph.evaluate({&path, 1});
        }
        const auto traversal = graph.projects().at(path);
        if (!traversal.error.empty()) {
            throw Error(path, traversal.error);
        }
        graph.load(traversal.references, ProjectGraph::Effort::Outline);
        for (const auto& reference : traversal.references) {
            if (graph.projects().contains(reference) && seen.insert(reference).second) {
                (graph.projects().at(reference).is_traversal ? open : leaves).push_back(reference);
            }
        }
    }
    return leaves;
}

}  // namespace

std::function<bool(const std::string&)> path_filter(std::span<const std::string> expressions) {
    constexpr std::string_view any_case = "(?i)";
    std::vector<std::regex> compiled;
    for (const auto& text : expressions) {
        try {
            if (text.starts_with(any_case)) {
                compiled.emplace_back(text.substr(any_case.size()), std::regex::icase);
            } else if (!text.empty()) {
                compiled.emplace_back(text);
            }
        } catch (const std::regex_error& error) {
            throw UsageError("'" + text + "' is not a regular expression", error.what());
        }
    }
    return [compiled](const std::string& path) {
        return std::ranges::any_of(compiled,
                                   [&](const std::regex& one) { return std::regex_search(path, one); });
    };
}

std::vector<std::string> discover_projects(std::span<const std::string> files, const Path& folder) {
    const auto start = to_text(folder);
    std::vector<std::string> projects;
    std::ranges::copy_if(files, std::back_inserter(projects), [&](const std::string& path) {
        return matches_any({"csproj", "fsproj", "vbproj"},
                           std::string_view(path).substr(path.rfind('.') + 1)) &&
               is_below(path, start);
    });
    return projects;
}

std::vector<std::string> listed_projects(const AffectedQuery& query, std::vector<std::string> discovered,
                                         ProjectGraph& graph) {
    auto listed = std::move(discovered);
    if (!query.projects.empty() || is_solution(query.filter_file)) {
        listed.clear();
        for (const auto& path :
             query.projects.empty() ? read_solution(query.filter_file).projects : query.projects) {
            listed.push_back(graph.spelled(path));
        }
    } else if (!query.filter_file.empty()) {
        const auto file = graph.spelled(query.filter_file);
        if (const auto& error = graph.build_files().load(file).error; !error.empty()) {
            throw UsageError(file, "it is neither a solution nor an MSBuild project: " + error);
        }
        graph.load({&file, 1}, ProjectGraph::Effort::Outline);
        listed = traversal_leaves(file, graph);
    }
    std::erase_if(listed, path_filter(query.exclude_discovery));
    return listed;
}

std::vector<std::string> projects_named(const std::string& name, const Path& folder,
                                        const ProjectGraph& graph) {
    const auto glob = to_text(weakly_canonical(resolve_path(folder, name)));
    std::vector<std::string> found;
    for (const auto& [path, project] : graph.projects()) {
        if (matches_wildcard(name, stem_of(path)) || matches_wildcard(name, file_name(path)) ||
            matches_item_glob(glob, path)) {
            found.push_back(path);
        }
    }
    if (found.empty()) {
        throw UsageError("no project has the name or path '" + name + "', which is assumed to have changed");
    }
    return found;
}

}  // namespace testtrace
