#include "projects/plain_solution.h"

#include <nlohmann/json.hpp>
#include <set>

#include "projects/paths.h"
#include "projects/xml_file.h"
#include "support/file_bytes.h"
#include "support/text.h"

namespace testtrace {
namespace {

[[noreturn]] void refuse(const Path& solution, std::string_view reason) {
    throw Error(to_text(solution), reason);
}

/// A line that declares a project: `Project("{type}") = "name", "path", "{id}"`.
struct SlnProject {
    std::string_view path;
    std::string_view id;
};

std::vector<SlnProject> sln_projects(const Path& solution, std::string_view text) {
    constexpr std::string_view folder_type = "*{2150E333-8FDC-42A3-9474-1A3956D46DE8}*";
    if (!contains(text, "Visual Studio Solution File")) {
        refuse(solution, "it is not a solution");
    }
    std::vector<SlnProject> projects;
    for (const auto line : lines_of(text)) {
        if (line.starts_with("Project(") && !matches_wildcard(folder_type, line)) {
            const auto parts = split(line, "\"");
            if (parts.size() != 8) {
                refuse(solution, "this line is not understood: " + std::string(line));
            }
            projects.push_back({parts[5], parts[7]});
        }
    }
    return projects;
}

/// Folders hold files and projects. A child of a project is a rule for its configuration.
void check_slnx(const Path& solution, std::string_view configuration) {
    const auto document = read_xml(solution);
    if (document.select_node("//BuildType") || !is_one_of(configuration, {"Debug", "Release"})) {
        refuse(solution, "it has configurations of its own");
    }
    if (document.select_node("//Project/* | //ProjectType")) {
        refuse(solution, "it maps configurations");
    }
}

void check_sln(const Path& solution, std::string_view configuration) {
    const auto file = read_file(solution);
    const auto lines = lines_of(file);
    const std::set<std::string_view> known(lines.begin(), lines.end());
    const auto any_cpu = std::string(configuration) + "|Any CPU";
    if (!known.contains(any_cpu + " = " + any_cpu) || contains(file, "Mixed Platforms")) {
        refuse(solution, "its default is not " + any_cpu);
    }
    for (const auto& project : sln_projects(solution, file)) {
        for (const auto* setting : {".ActiveCfg = ", ".Build.0 = "}) {
            if (!known.contains(std::string(project.id) + "." + any_cpu + setting + any_cpu)) {
                refuse(solution, "it maps configurations");
            }
        }
    }
}

Solution read_filter(const Path& filter) {
    const auto file = read_file(filter);
    try {
        // A copy of a value would recurse as deep as the file nests.
        const auto document = nlohmann::json::parse(file, nullptr, true, true);
        const auto& json = document.at("solution");
        Solution solution{resolve_path(filter.parent_path(), json.at("path").get<std::string>())};
        for (const auto& project : json.at("projects")) {
            solution.projects.push_back(
                resolve_path(solution.file.parent_path(), project.get<std::string>()));
        }
        return solution;
    } catch (const nlohmann::json::exception& error) {
        refuse(filter, std::string("it is not a solution filter: ") + error.what());
    }
}

}  // namespace

bool is_solution(const Path& file) {
    return matches_any({"*.sln", "*.slnx", "*.slnf"}, to_text(file));
}

Solution read_solution(const Path& file) {
    const auto extension = lower_case(to_text(file.extension()));
    if (extension == ".slnf") {
        return read_filter(file);
    }
    Solution solution{file};
    const auto add = [&](std::string_view path) {
        solution.projects.push_back(resolve_path(file.parent_path(), path));
    };
    if (extension == ".sln") {
        const auto text = read_file(file);
        for (const auto& project : sln_projects(file, text)) {
            add(project.path);
        }
        return solution;
    }
    const auto document = read_xml(file);
    if (!document.child("Solution")) {
        refuse(file, "it is not a solution");
    }
    for (const auto& project : document.select_nodes("//Project")) {
        add(project.node().attribute("Path").value());
    }
    return solution;
}

std::vector<Path> read_plain_solution(const Path& solution, std::string_view configuration) {
    for (const auto* name : {"Directory.Solution.props", "Directory.Solution.targets"}) {
        if (const auto found = find_above(solution.parent_path(), name); !found.empty()) {
            refuse(found, "it takes part in the build");
        }
    }
    const auto extension = lower_case(to_text(solution.extension()));
    if (!is_one_of(extension, {".sln", ".slnx"})) {
        refuse(solution, "it is neither a .sln nor a .slnx file");
    }
    (extension == ".sln" ? check_sln : check_slnx)(solution, configuration);
    return read_solution(solution).projects;
}

}  // namespace testtrace
