#include "report/affected_files.h"

#include <pugixml.hpp>
#include <sstream>

#include "projects/msbuild_run.h"
#include "report/affected_text.h"
#include "report/filters.h"
#include "report/json_writer.h"
#include "support/text.h"

namespace testtrace {
namespace {

std::string printed(const pugi::xml_document& document) {
    std::ostringstream text;
    document.save(text, "  ", pugi::format_indent | pugi::format_no_declaration);
    return text.str();
}

std::string relative_to(const Path& folder, const Path& file) {
    return to_text(file.lexically_proximate(weakly_canonical(folder)));
}

std::string traversal(const Affected& affected, const AffectedFileOptions& options) {
    pugi::xml_document document;
    auto root = document.append_child("Project");
    root.append_attribute("Sdk") = options.traversal_sdk.c_str();
    auto items = root.append_child("ItemGroup");
    for (const auto& project : affected.projects) {
        items.append_child("ProjectReference").append_attribute("Include") =
            msbuild_escape(to_text(project.file)).c_str();
    }
    return printed(document);
}

std::string text(const Affected& affected, const AffectedFileOptions& /*options*/) {
    std::string lines;
    for (const auto& project : affected.projects) {
        if (contains(to_text(project.file), "\n")) {
            throw NotExpressible("the path " + to_text(project.file) +
                                 " has a line break; use another format");
        }
        lines.append(to_text(project.file)).append("\n");
    }
    return lines;
}

std::string json(const Affected& affected, const AffectedFileOptions& options) {
    JsonWriter out;
    out.array([&] {
        for (const auto& project : affected.projects) {
            out.object([&] {
                out.key("Name").string(to_text(project.file.stem()));
                out.key("FilePath").string(to_text(project.file));
                if (options.with_reasons) {
                    out.key("Reason").string(reason_of(project));
                }
            });
        }
    });
    return std::move(out).finish();
}

/// A filter may name only what its solution has, and Visual Studio wants backslashes.
std::string solution_filter(const Affected& affected, const AffectedFileOptions& options) {
    const auto solution = weakly_canonical(options.solution.parent_path()) / options.solution.filename();
    const auto written = [](std::string path) {
        std::ranges::replace(path, '/', '\\');
        return path;
    };
    std::vector<std::string> paths;
    for (const auto& project : affected.projects) {
        if (project.is_listed) {
            paths.push_back(written(relative_to(solution.parent_path(), project.file)));
        }
    }
    JsonWriter out;
    out.object([&] {
        out.key("solution").object([&] {
            out.key("path").string(relative_to(options.folder, solution));
            out.key("projects").strings(paths);
        });
    });
    return std::move(out).finish();
}

std::string solution(const Affected& affected, const AffectedFileOptions& options) {
    pugi::xml_document document;
    auto root = document.append_child("Solution");
    // Two projects of one name cannot share a solution folder.
    std::map<std::string, std::size_t> uses;
    for (const auto& project : affected.projects) {
        auto parent = root;
        if (const auto earlier = uses[lower_case(to_text(project.file.stem()))]++; earlier > 0) {
            parent = root.append_child("Folder");
            parent.append_attribute("Name") =
                ("/" + to_text(project.file.stem()) + " " + std::to_string(earlier + 1) + "/").c_str();
        }
        parent.append_child("Project").append_attribute("Path") =
            relative_to(options.folder, project.file).c_str();
    }
    return printed(document);
}

}  // namespace

std::vector<AffectedFormat> affected_formats() {
    return {{"traversal", ".proj", traversal},
            {"text", ".txt", text},
            {"json", ".json", json},
            {"slnf", ".slnf", solution_filter},
            {"slnx", ".slnx", solution}};
}

}  // namespace testtrace
