#include "projects/outline.h"

#include <unordered_set>

#include "build/tree.h"
#include "projects/paths.h"
#include "support/file_bytes.h"
#include "support/text.h"

namespace testtrace {
namespace {

constexpr std::size_t most_depth = 200;

/// Each imports the `Directory` files, and takes no item from outside the project's folder.
bool is_familiar(std::string_view sdk) {
    return matches_any({"Microsoft.NET.Sdk", "Microsoft.NET.Sdk.*", "MSTest.Sdk", "Aspire.AppHost.Sdk",
                        "Microsoft.Build.NoTargets", "Microsoft.Build.Traversal", "TestTrace.Sdk"},
                       sdk);
}

/// Whether the SDK imports the file that this property names, or imports other files because of it.
bool steers_imports(pugi::xml_node property) {
    const std::string_view name = property.name();
    return matches_any({"ImportDirectory*", "Directory*Path", "CentralPackagesFile"}, name) ||
           (matches_any({"*Props", "*Targets", "*PropsPath", "*TargetsPath"}, name) &&
            !name.starts_with('_') &&
            std::string_view(property.child_value()).find_first_of(".$") != std::string_view::npos);
}

class OutlineReader {
public:
    OutlineReader(const std::string& project, BuildFiles& files)
        : outline_{.file = project, .properties{project, files}}, files_(files) {}

    Outline read(std::span<const std::string> more_imports) && {
        check_response_file();
        add_file(find_above("Directory.Build.props"), true);
        add_file(find_above("Directory.Packages.props"), true);
        add_file(outline_.file, true);
        is_late_ = true;
        if (const auto personal = outline_.file + ".user"; files_.exists(personal)) {
            add_file(personal, true);
        }
        add_file(find_above("Directory.Build.targets"), true);
        for (const auto& path : more_imports) {
            add_file(path, false);
        }
        outline_.check_effort();
        return std::move(outline_);
    }

private:
    std::string find_above(std::string_view name) {
        return files_.find_above(folder_of(outline_.file), name, outline_.sought);
    }

    void check_response_file() {
        const auto path = find_above("Directory.Build.rsp");
        if (!path.empty() && matches_any({"*-p*:*=*", "*/p*:*=*"}, read_file(to_path(path)))) {
            outline_.add_doubt(path, "it sets properties");
        }
    }

    void add_file(const std::string& path, bool is_certain) {
        // MSBuild too imports a file once only.
        if (path.empty() || !started_.insert(path).second) {
            return;
        }
        const auto& file = files_.load(path);
        if (!file.error.empty()) {
            outline_.add_doubt(path, file.error);
        }
        add_sdks(file.root().attribute("Sdk").value(), file);
        read_children(file.root(), file, is_certain);
        outline_.imports.push_back(path);
    }

    void add_sdks(std::string_view list, const BuildFile& file) {
        for (const auto sdk : split(list, ";")) {
            const auto& name = outline_.sdks.emplace_back(trim(sdk.substr(0, sdk.find('/'))));
            if (!is_familiar(name) || file.path != outline_.file) {
                outline_.add_doubt(file.path, "it uses the SDK ", name);
            }
        }
    }

    void read_children(pugi::xml_node parent, const BuildFile& file, bool is_certain) {
        if (++depth_ > most_depth) {
            outline_.add_doubt(file.path, "it is nested too deeply");
        } else {
            for (const auto node : parent.children()) {
                read_element(node, file, is_certain);
            }
        }
        --depth_;
    }

    void read_element(pugi::xml_node node, const BuildFile& file, bool parent_is_certain) {
        const std::string_view kind = node.name();
        const std::string_view parent = node.parent().name();
        const bool is_certain = parent_is_certain && !node.attribute("Condition") && kind != "Otherwise";
        const Statement statement{node, file.path, is_certain, is_late_, outline_.imports.size()};
        note_tested_files(node, file);
        if (parent == "PropertyGroup" && !kind.empty()) {
            outline_.assignments.push_back(statement);
            outline_.properties.assign(node, file.path, parent_is_certain);
            if (steers_imports(node)) {
                outline_.add_doubt(file.path, "it sets ", kind);
            }
        } else if (parent == "ItemGroup" || parent == "ItemDefinitionGroup") {
            outline_.items.push_back(statement);
        } else if (is_one_of(kind, {"PropertyGroup", "ItemGroup", "ItemDefinitionGroup", "ImportGroup",
                                    "Choose", "When", "Otherwise"})) {
            read_children(node, file, is_certain);
        } else if (kind == "Import") {
            read_import(node, file, parent_is_certain);
        } else if (kind == "Sdk") {
            add_sdks(node.attribute("Name").value(), file);
        } else if (kind == "Target" || kind == "UsingTask") {
            outline_.targets.push_back(statement);
        } else if (kind != "ProjectExtensions") {
            outline_.add_doubt(file.path, "it has <", kind, ">");
        }
    }

    /// `Exists` starts at the project in some elements, and at their own file in others.
    void note_tested_files(pugi::xml_node node, const BuildFile& file) {
        const std::string_view condition = node.attribute("Condition").value();
        if (!matches_wildcard("*exists*", condition)) {
            return;
        }
        for (const auto& value : outline_.properties.expand(condition, file.path)) {
            const auto parts = split(value, "'");
            for (std::size_t i = 1; i < parts.size(); ++i) {
                if (matches_wildcard("*exists*(", parts[i - 1]) && is_known(parts[i])) {
                    outline_.sought.push_back(join_path(folder_of(file.path), parts[i]));
                    outline_.sought.push_back(join_path(folder_of(outline_.file), parts[i]));
                }
            }
        }
    }

    void read_import(pugi::xml_node node, const BuildFile& file, bool parent_is_certain) {
        const std::string written = node.attribute("Project").value();
        const auto doubt = [&] { outline_.add_doubt(file.path, "it imports ", written); };
        if (node.attribute("Sdk")) {
            outline_.sdks.emplace_back(node.attribute("Sdk").value());
            doubt();
            return;
        }
        const auto values = outline_.properties.expand(written, file.path);
        const auto condition = bare_condition(node);
        const bool is_optional = !condition.empty() || !parent_is_certain || values.size() > 1;
        // An import that only asks whether it is there happens if it is.
        const auto bare = lower_case(written);
        const bool is_certain = parent_is_certain && values.size() == 1 &&
                                is_one_of(condition, {"", "exists(" + bare + ")", bare + "!="});
        for (const auto& value : values) {
            const auto parts = split(value, ";");
            if (parts.empty() && !is_optional) {
                doubt();
            }
            for (const auto part : parts) {
                if (has_mark(part, mark::outside) || (is_optional && part == std::string{mark::unset})) {
                    continue;
                }
                const auto path = outline_.sought.emplace_back(
                    is_known(part) ? join_path(folder_of(file.path), part) : part);
                if (is_known(path) && files_.exists(path)) {
                    add_file(path, is_certain);
                } else if (!is_optional || !is_known(path) || has_wildcard(path) || contains(path, "%")) {
                    doubt();
                }
            }
        }
    }

    Outline outline_;
    BuildFiles& files_;
    std::unordered_set<std::string> started_;
    std::size_t depth_ = 0;
    bool is_late_ = false;
};

}  // namespace

void Outline::check_effort() {
    if (properties.is_exhausted()) {
        add_doubt(file, "its properties expand to too much text");
    }
}

Outline read_outline(const std::string& project, BuildFiles& files,
                     std::span<const std::string> more_imports) {
    return OutlineReader(project, files).read(more_imports);
}

std::vector<std::string> always_run_wildcards(const std::string& project, BuildFiles& files) {
    auto outline = read_outline(project, files);
    std::vector<std::string> wildcards;
    for (const auto& item : outline.items) {
        if (!matches_wildcard("TestTraceAlwaysRun", item.node.name())) {
            continue;
        }
        for (auto& value : outline.properties.expand(item.node.attribute("Include").value(), item.file)) {
            for (const auto part : split(value, ";")) {
                if (has_wildcard(part)) {
                    auto& wildcard = wildcards.emplace_back(part);
                    std::ranges::replace_if(
                        wildcard, [](char c) { return has_mark(mark::any, c); }, '*');
                }
            }
        }
    }
    return wildcards;
}

}  // namespace testtrace
