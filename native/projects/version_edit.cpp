#include "projects/version_edit.h"

#include <array>
#include <sstream>

#include "build/tree.h"
#include "projects/package_use.h"
#include "support/file_bytes.h"
#include "support/hash.h"
#include "support/text.h"

namespace testtrace {
namespace {

constexpr std::size_t most_version_properties = 200;

/// One element with the conditions around it.
struct Line {
    std::string key;  ///< `$name` for a property, `@id` for a central version, and otherwise empty.
    Hash text = 0;
    pugi::xml_node node;

    bool operator==(const Line& other) const { return text == other.text; }
};

/// Empty unless the item names packages literally.
std::vector<std::string_view> literal_ids(pugi::xml_node item) {
    for (const auto* attribute : {"Include", "Update", "Remove"}) {
        if (const std::string_view list = item.attribute(attribute).value(); !list.empty()) {
            return split(list.find_first_of("$@%*?") == std::string_view::npos ? list : "", ";");
        }
    }
    return {};
}

void flatten(pugi::xml_node parent, Hash context, std::vector<Line>& lines) {
    const std::string_view group = parent.name();
    for (const auto node : parent.children()) {
        if (is_one_of(node.name(), {"PropertyGroup", "ItemGroup"}) && group == "Project") {
            flatten(node, hash_of(node.attribute("Condition").value()), lines);
            continue;
        }
        std::ostringstream printed;
        node.print(printed, "", pugi::format_raw);
        const Hash text = hash_of(printed.view(), context);
        const auto ids = matches_wildcard("PackageVersion", node.name()) ? literal_ids(node)
                                                                         : std::vector<std::string_view>();
        if (group == "ItemGroup" && !ids.empty()) {
            for (const auto id : ids) {
                lines.push_back({"@" + lower_case(id), text, node});
            }
        } else {
            lines.push_back({group == "PropertyGroup" ? "$" + lower_case(node.name()) : "", text, node});
        }
    }
}

std::vector<Line> lines_in(const BuildFile& file) {
    std::vector<Line> lines;
    for (const auto attribute : file.root().attributes()) {
        lines.push_back({"", hash_all(0, attribute.name(), attribute.value())});
    }
    flatten(file.root(), hash_of(""), lines);
    return lines;
}

/// Whether a property can be taken to mean nothing to the SDK, which reads many without a file saying so.
bool is_private_version(std::string_view property) {
    return matches_any({"?*Version", "?*Ver"}, property) && !matches_any({"PackageVersion",
                                                                          "*AssemblyVersion",
                                                                          "*FileVersion",
                                                                          "*InformationalVersion",
                                                                          "*LangVersion",
                                                                          "Application*Version",
                                                                          "*ImplicitPackageVersion",
                                                                          "*BaselineVersion",
                                                                          "*Target*Version",
                                                                          "*Platform*Version",
                                                                          "Runtime*Version",
                                                                          "*MaximumVersion",
                                                                          "Min*Version",
                                                                          "*SdkPackageVersion",
                                                                          "*SdkVersion",
                                                                          "*RulesVersion",
                                                                          "*LatestPackageVersion",
                                                                          "FSCore*",
                                                                          "ContainerVersion",
                                                                          "SubsystemVersion",
                                                                          "VisualStudioVersion"},
                                                                         property);
}

bool mentions(std::string_view text, const std::string& property) {
    if (!contains(text, "$(")) {
        return false;
    }
    const auto lower = lower_case(text);
    return contains(lower, "$(" + property + ")") || contains(lower, "$(" + property + ".");
}

/// The lock file lists every package that a restore takes in.
bool may_depend_on(const ProjectInputs& project, const std::string& id) {
    const auto lock = to_path(folder_of(project.file)) / "packages.lock.json";
    if (is_regular_file(lock)) {
        return contains(lower_case(read_file(lock)), "\"" + id + "\"");
    }
    return !project.packages.direct.empty() || !project.references.empty();
}

}  // namespace

std::optional<VersionEdit> VersionEdit::between(const std::string& file, std::string_view before,
                                                std::string_view after, BuildFiles& files) {
    VersionEdit edit;
    std::array<std::vector<Line>, 2> lines;
    std::map<std::string, std::array<std::vector<Line>, 2>> by_key;
    auto users = files.loaded();
    for (const std::size_t side : {0U, 1U}) {
        auto& version = edit.versions_.emplace_back();
        version.path = file;
        const auto text = side == 0 ? before : after;
        if (!version.document.load_buffer(text.data(), text.size()) || !version.root()) {
            return std::nullopt;
        }
        users.push_back(&version);
        lines.at(side) = lines_in(version);
        for (const auto& line : lines.at(side)) {
            by_key[line.key].at(side).push_back(line);
        }
    }
    std::erase_if(
        by_key, [](const auto& entry) { return entry.first.empty() || entry.second[0] == entry.second[1]; });
    for (auto& side : lines) {
        std::erase_if(
            side, [&](const Line& line) { return line.key.starts_with('@') || by_key.contains(line.key); });
    }
    if (by_key.empty() || lines[0] != lines[1]) {
        return std::nullopt;
    }
    std::set<std::string> seen;
    for (const auto& [key, sides] : by_key) {
        if (key.starts_with('$')) {
            if (!edit.add_uses(key.substr(1), users, seen)) {
                return std::nullopt;
            }
            continue;
        }
        // The items of a package apply in order. Those that both sides start and end with change nothing.
        std::array<std::span<const Line>, 2> edited{sides[0], sides[1]};
        while (!edited[0].empty() && !edited[1].empty() && edited[0].front() == edited[1].front()) {
            edited = {edited[0].subspan(1), edited[1].subspan(1)};
        }
        while (!edited[0].empty() && !edited[1].empty() && edited[0].back() == edited[1].back()) {
            edited = {edited[0].first(edited[0].size() - 1), edited[1].first(edited[1].size() - 1)};
        }
        for (const auto side : edited) {
            for (const auto& line : side) {
                edit.changes_.push_back(
                    {key.substr(1), line.node, file, edited[0].size() == edited[1].size()});
            }
        }
    }
    return edit;
}

/// False if the property has any other use than as the version of named packages.
bool VersionEdit::add_uses(const std::string& property, std::span<const BuildFile* const> files,
                           std::set<std::string>& seen) {
    if (!seen.insert(property).second) {
        return true;
    }
    // Each one costs a pass over all files, and a level of recursion.
    if (seen.size() > most_version_properties) {
        return false;
    }
    bool is_used = false;
    for (const auto* file : files) {
        for (const auto& found : file->document.select_nodes("//@* | //text()")) {
            const bool is_attribute = !found.attribute().empty();
            if (!mentions(is_attribute ? found.attribute().value() : found.node().value(), property)) {
                continue;
            }
            const auto element = found.parent();
            const auto item = is_attribute ? element : element.parent();
            const std::string_view name = is_attribute ? found.attribute().name() : element.name();
            if (std::string_view(element.parent().name()) == "PropertyGroup") {
                is_used |= lower_case(element.name()) != property;
                if (!add_uses(lower_case(element.name()), files, seen)) {
                    return false;
                }
                continue;
            }
            const auto ids = literal_ids(item);
            if (ids.empty() || !matches_any({"Version", "VersionOverride"}, name) ||
                !matches_any({"PackageVersion", package_reference_types}, item.name())) {
                return false;
            }
            is_used = true;
            for (const auto id : ids) {
                changes_.push_back({lower_case(id), item, file->path});
            }
        }
    }
    return is_used && is_private_version(property);
}

std::string VersionEdit::package_for(const ProjectInputs& project) const {
    const auto& use = project.packages;
    const auto reaches = [&](const Change& change) {
        const auto import = std::ranges::find(project.imports, change.file);
        if (import == project.imports.end() || !may_apply(change.item, project)) {
            return false;
        }
        if (!matches_wildcard("PackageVersion", change.item.name())) {
            return true;
        }
        const auto replaced = use.replaced.find(change.id);
        const auto position = static_cast<std::size_t>(import - project.imports.begin());
        if (use.overridden.contains(change.id) ||
            (change.is_only_value && replaced != use.replaced.end() && position < replaced->second)) {
            return false;
        }
        return use.direct.contains(change.id) || use.has_others ||
               (use.pins_transitively && may_depend_on(project, change.id));
    };
    const auto found = std::ranges::find_if(changes_, reaches);
    if (found == changes_.end()) {
        return {};
    }
    const auto ids = literal_ids(found->item);
    return std::string(*std::ranges::find(ids, found->id, lower_case));
}

}  // namespace testtrace
