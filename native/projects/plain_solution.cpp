#include "projects/plain_solution.h"

#include <set>

#include "projects/project.h"
#include "projects/xml_file.h"
#include "support/text.h"

namespace testtrace {
namespace {

[[noreturn]] void refuse(const Path& solution, std::string_view reason) {
    throw Error(to_text(solution), reason);
}

/// Folders nest, and hold files and projects. A child of a project is a rule for its configuration.
void read_slnx_folder(const Path& solution, pugi::xml_node folder, std::vector<Path>& projects) {
    for (const auto node : folder.children()) {
        const std::string_view name = node.name();
        if (name == "Project" && !node.first_child()) {
            projects.push_back(resolve_path(solution.parent_path(), node.attribute("Path").value()));
        } else if (name == "Folder" && folder.parent().type() == pugi::node_document) {
            read_slnx_folder(solution, node, projects);
        } else if (!is_one_of(name, {"File", "Properties", "Configurations"}) ||
                   !node.child("ProjectType").empty()) {
            refuse(solution, "it maps configurations");
        }
    }
}

std::vector<Path> read_slnx(const Path& solution, std::string_view configuration) {
    const auto document = read_xml(solution);
    const auto root = document.child("Solution");
    if (!root || !root.child("Configurations").child("BuildType").empty() ||
        !is_one_of(configuration, {"Debug", "Release"})) {
        refuse(solution, "it has configurations of its own");
    }
    std::vector<Path> projects;
    read_slnx_folder(solution, root, projects);
    return projects;
}

std::vector<Path> read_sln(const Path& solution, std::string_view configuration) {
    constexpr std::string_view folder_type = "{2150E333-8FDC-42A3-9474-1A3956D46DE8}";
    const MappedFile file(solution);
    const auto lines = lines_of(file.bytes());
    const std::set<std::string_view> known(lines.begin(), lines.end());
    const auto any_cpu = std::string(configuration) + "|Any CPU";
    if (!known.contains(any_cpu + " = " + any_cpu) || contains(file.bytes(), "Mixed Platforms")) {
        refuse(solution, "its default is not " + any_cpu);
    }
    std::vector<Path> projects;
    for (const auto line : lines) {
        if (!line.starts_with("Project(") || contains(line, folder_type)) {
            continue;
        }
        // Project("{type}") = "name", "path", "{id}"
        const auto parts = split(line, "\"");
        const auto maps = [&](std::string_view setting) {
            return known.contains(
                std::string(parts.back()).append(".").append(any_cpu).append(setting).append(any_cpu));
        };
        if (parts.size() != 8 || !maps(".ActiveCfg = ") || !maps(".Build.0 = ")) {
            refuse(solution, "it maps configurations");
        }
        projects.push_back(resolve_path(solution.parent_path(), parts[5]));
    }
    return projects;
}

}  // namespace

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
    return extension == ".sln" ? read_sln(solution, configuration) : read_slnx(solution, configuration);
}

}  // namespace testtrace
