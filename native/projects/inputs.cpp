#include "projects/inputs.h"

#include <cstring>

#include "build/tree.h"
#include "projects/item_paths.h"
#include "projects/package_use.h"
#include "projects/test_role.h"
#include "support/text.h"

namespace testtrace {
namespace {

bool names_no_files(std::string_view item) {
    return matches_any(
        {"PackageVersion", "*PackageReference", "PackageDownload", "FrameworkReference", "Using",
         "InternalsVisibleTo", "Assembly*", "CompilerVisible*", "ProjectCapability", "SourceRoot",
         "SupportedPlatform", "RuntimeHostConfigurationOption", "TestTraceAlwaysRun", "Folder"},
        item);
}

std::vector<std::string> frameworks_of(const Outline& outline, const Facts& facts) {
    auto lists = facts.all("framework");
    for (const auto* name : {"TargetFramework", "TargetFrameworks"}) {
        std::ranges::copy(outline.properties.get(name), std::back_inserter(lists));
    }
    std::set<std::string> frameworks;
    for (const auto& list : lists) {
        for (const auto one : split(list, ";")) {
            if (!is_known(one)) {
                return {};
            }
            frameworks.insert(lower_case(one));
        }
    }
    return {frameworks.begin(), frameworks.end()};
}

class InputReader {
public:
    InputReader(Outline outline, const Facts& facts, const PathIndex& projects, BuildFiles& files)
        : outline_(std::move(outline)),
          facts_(facts),
          projects_(projects),
          files_(files),
          folder_(folder_of(outline_.file)) {}

    ProjectInputs read() && {
        inputs_.file = outline_.file;
        inputs_.is_traversal = std::ranges::any_of(outline_.sdks, [](const std::string& sdk) {
            return matches_any({"Microsoft.Build.Traversal", "TestTrace.Sdk"}, sdk);
        });
        inputs_.frameworks = frameworks_of(outline_, facts_);
        read_properties();
        std::erase_if(outline_.items, [&](const Statement& item) { return !may_apply(item.node, inputs_); });
        for (const auto& item : outline_.items) {
            read_item(item);
        }
        read_facts();
        inputs_.packages = read_package_use(outline_, facts_, inputs_.frameworks);
        read_test_role(outline_, facts_, inputs_);
        outline_.check_effort();
        inputs_.doubt = outline_.doubt;
        // An evaluation runs no target, and so would not settle a doubt about one.
        for (const auto& target : outline_.targets) {
            read_target(target);
        }
        return finish();
    }

private:
    void read_properties() {
        for (const auto& [name, values] : outline_.properties.all()) {
            for (const auto& value : values) {
                add_mentions(value, ";");
            }
        }
        for (const auto& [property, name] :
             {std::pair("BaseOutputPath", "/bin/**"), {"BaseIntermediateOutputPath", "/obj/**"}}) {
            if (outline_.properties.get(property).empty()) {
                inputs_.disowned.push_back(folder_ + name);
            }
        }
        inputs_.files.push_back(folder_ + "/packages*.lock.json");
        if (const auto excludes = outline_.properties.get("DefaultItemExcludes"); excludes.size() == 1) {
            for (const auto part : split(excludes[0], ";")) {
                inputs_.disowned.push_back(join_path(folder_, part));
            }
        }
        inputs_.always_runs = !outline_.properties.get("TestTraceAlwaysRun").empty();
    }

    /// Any value may be the path of a file, such as a key, a rule set or a script.
    void add_mentions(std::string_view text, std::string_view separators) {
        for (const auto part : split(text, separators)) {
            if (part.find_first_of("./\\") != std::string_view::npos && !has_wildcard(part) &&
                names_one_file(part)) {
                inputs_.files.push_back(item_glob(folder_, part));
            }
        }
    }

    /// The absolute globs of an attribute.
    /// Those that only MSBuild can work out are left out, and raise a doubt.
    std::vector<std::string> globs(const Statement& item, const char* attribute, bool needs_name) {
        std::vector<std::string> found;
        const std::string_view written = item.node.attribute(attribute).value();
        for (const auto& value : outline_.properties.expand(written, item.file)) {
            for (const auto part : split(value, ";")) {
                const bool is_derived = contains(part, "@(") || contains(part, "%(");
                const bool is_opaque = has_mark(part, mark::opaque) || (is_derived && contains(value, "->"));
                if (is_opaque || (needs_name && (is_derived || (!is_known(part) && !names_one_file(part))))) {
                    outline_.add_doubt(item.file, "it has the ", item.node.name(), " ", written);
                }
                if (auto glob = item_glob(folder_, part); !is_opaque && !is_derived && !glob.empty()) {
                    found.push_back(std::move(glob));
                } else if (needs_name && !glob.empty()) {
                    inputs_.missed_if_deleted.push_back(std::move(glob));
                }
            }
        }
        return found;
    }

    /// The globs of an attribute that takes items away, where there is no question what they are.
    std::vector<std::string> certain_globs(const Statement& item, const char* attribute) {
        const auto values = outline_.properties.expand(item.node.attribute(attribute).value(), item.file);
        std::vector<std::string> found;
        for (const auto part : split(values.size() == 1 ? std::string_view(values[0]) : "", ";")) {
            if (is_known(part)) {
                found.push_back(item_glob(folder_, part));
            }
        }
        return found;
    }

    void read_item(const Statement& item) {
        const std::string_view type = item.node.name();
        inputs_.always_runs |= matches_wildcard("TestTraceAlwaysRun", type);
        if (names_no_files(type)) {
            return;
        }
        const auto removed = item.is_certain ? certain_globs(item, "Remove") : Values();
        if (is_reference(type)) {
            std::erase_if(inputs_.references,
                          [&](const auto& path) { return matches_any_item_glob(removed, path); });
            const auto excluded = certain_globs(item, "Exclude");
            for (const auto& glob : globs(item, "Include", true)) {
                add_reference(glob, excluded);
            }
            return;
        }
        // The SDK adds its default items after Directory.Build.props.
        for (const auto& glob : item.is_late || item.file == outline_.file ? removed : Values()) {
            removals_[glob].insert(lower_case(type));
        }
        for (const auto& glob : globs(item, "Include", false)) {
            add_file(type, glob);
        }
        const auto mention = [&](std::string_view name, std::string_view text) {
            if (!matches_any({"Include", "Exclude", "Update", "Remove", "Condition", "Link*", "*TargetPath",
                              "PackagePath"},
                             name)) {
                for (const auto& value : outline_.properties.expand(text, item.file)) {
                    add_mentions(value, ";");
                }
            }
        };
        for (const auto attribute : item.node.attributes()) {
            mention(attribute.name(), attribute.value());
        }
        for (const auto child : item.node.children()) {
            mention(child.name(), child.child_value());
        }
    }

    [[nodiscard]] bool is_reference(std::string_view type) const {
        return matches_wildcard("ProjectReference", type) ||
               (inputs_.is_traversal && matches_wildcard("ProjectFile", type));
    }

    void add_file(std::string_view type, const std::string& glob) {
        inputs_.files.push_back(glob);
        if (matches_wildcard("Compile", type)) {
            inputs_.compiled.push_back(glob);
        } else if (matches_wildcard("TestTraceInput", type)) {
            inputs_.files.push_back(glob + "/**");
            inputs_.declared_inputs.push_back(glob);
        }
    }

    void add_reference(const std::string& glob, std::span<const std::string> excluded = {}) {
        inputs_.missed_if_deleted.push_back(glob);
        std::vector<std::string> paths;
        if (files_.exists(glob)) {
            paths.push_back(glob);
        } else {
            std::ranges::transform(projects_.find(glob), std::back_inserter(paths),
                                   [&](std::size_t position) { return projects_.at(position); });
        }
        std::ranges::copy_if(paths, std::back_inserter(inputs_.references),
                             [&](const auto& path) { return !matches_any_item_glob(excluded, path); });
    }

    void read_facts() {
        for (const auto& [type, spec] : facts_.pairs("item")) {
            const auto glob = join_path(folder_, spec);
            if (is_reference(type)) {
                add_reference(glob);
            } else if (!names_no_files(type)) {
                add_file(type, glob);
            }
        }
        for (const auto& value : facts_.all("value")) {
            add_mentions(value, ";");
        }
    }

    /// Whatever a target names may be read: by its items, in a command, or as a project that it builds.
    void read_target(const Statement& target) {
        for (const auto& found :
             target.node.select_nodes("descendant-or-self::*/@* | .//PropertyGroup/*/text()")) {
            const auto element = found.parent();
            const std::string_view name = found.attribute().name();
            const std::string_view text = name.empty() ? found.node().value() : found.attribute().value();
            if (is_one_of(name, {"Condition", "Remove", "Exclude", "Outputs", "Text"}) ||
                names_no_files(element.name())) {
                continue;
            }
            // A command is cut into words first, since the folders that properties name may have spaces.
            for (const auto word : split(text, " \t\n")) {
                for (const auto& value : outline_.properties.expand(word, target.file)) {
                    add_mentions(value, ";\"'=");
                }
            }
            const bool are_projects =
                name == "Projects" || (name == "Include" && is_reference(element.name()));
            for (const auto& value : outline_.properties.expand(text, target.file)) {
                add_mentions(value, ";\"'");
                for (const auto part : split(
                         are_projects || name == "Include" || name == "Inputs" ? std::string_view(value) : "",
                         ";")) {
                    if (const auto glob = item_glob(folder_, part); !glob.empty()) {
                        are_projects ? add_reference(glob) : add_file(element.name(), glob);
                    }
                }
            }
        }
    }

    ProjectInputs finish() {
        const bool has_content = outline_.sdks != Values{"Microsoft.NET.Sdk"};
        for (const auto& [glob, types] : removals_) {
            if (types.contains("none") && types.contains("compile") && types.contains("embeddedresource") &&
                (!has_content || types.contains("content"))) {
                inputs_.disowned.push_back(glob);
            }
        }
        inputs_.imports = std::move(outline_.imports);
        for (auto& path : outline_.sought) {
            if (is_known(path)) {
                inputs_.consulted.push_back(std::move(path));
            } else if (const auto glob = item_glob(folder_, path.substr(path.find_first_of(mark::any)));
                       !glob.empty()) {
                inputs_.missed_if_deleted.push_back(glob);
            } else {
                inputs_.missed_if_deleted.insert(inputs_.missed_if_deleted.end(),
                                                 {"/**/*.props", "/**/*.targets"});
            }
        }
        std::ranges::copy(outline_.properties.consulted(), std::back_inserter(inputs_.consulted));
        std::erase(inputs_.references, inputs_.file);
        std::erase(inputs_.files, "");
        for (auto* list : {&inputs_.consulted, &inputs_.files, &inputs_.references}) {
            std::ranges::sort(*list);
            list->erase(std::ranges::unique(*list).begin(), list->end());
        }
        inputs_.error = facts_.get("error");
        return std::move(inputs_);
    }

    Outline outline_;
    const Facts& facts_;
    const PathIndex& projects_;
    BuildFiles& files_;
    std::string folder_;
    ProjectInputs inputs_;
    /// The types of item from which a glob is removed.
    std::map<std::string, std::set<std::string>> removals_;
};

}  // namespace

ProjectInputs read_inputs(Outline outline, const Facts& facts, const PathIndex& projects, BuildFiles& files) {
    return InputReader(std::move(outline), facts, projects, files).read();
}

bool may_apply(pugi::xml_node element, const ProjectInputs& project) {
    // A `When` is decided among the properties, where the target framework may not be set yet.
    for (auto node = element; node && std::string_view(node.name()) != "When"; node = node.parent()) {
        // Each item of a group comes here, and one comparison is never this long.
        constexpr std::size_t longest = 512;
        if (::strnlen(node.attribute("Condition").value(), longest) == longest) {
            continue;
        }
        const auto condition = bare_condition(node);
        const auto sign = std::min(condition.find("=="), condition.find("!="));
        const std::string_view written = node.attribute("Condition").value();
        const auto right = trim(written.substr(written.rfind('=') + 1));
        const bool is_one_literal = right.starts_with('\'') && right.find('\'', 1) == right.size() - 1;
        if (sign == std::string::npos || !is_one_literal ||
            condition.find_first_of("$@%=<>", sign + 2) != std::string::npos) {
            continue;
        }
        const auto property = condition.substr(0, sign);
        const auto literal = condition.substr(sign + 2);
        auto values = property == "$(targetframework)" && !literal.empty() ? project.frameworks : Values();
        if (property == "$(msbuildprojectname)") {
            std::erase(values.emplace_back(lower_case(stem_of(project.file))), ' ');
        }
        const auto holds = [&](const std::string& value) {
            return (value == literal) == (condition[sign] == '=');
        };
        if (!values.empty() && std::ranges::none_of(values, holds)) {
            return false;
        }
    }
    return true;
}

}  // namespace testtrace
