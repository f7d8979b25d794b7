#include "projects/package_use.h"

#include "support/text.h"

namespace testtrace {
namespace {

/// Whether the metadata has a value under all conditions.
bool is_set(Outline& outline, const Statement& item, std::string_view metadata) {
    const auto values = outline.properties.expand(metadata_of(item.node, metadata), item.file);
    const auto has_condition = [](pugi::xml_node child) { return !child.attribute("Condition").empty(); };
    return !item.node.find_child(has_condition) &&
           std::ranges::all_of(values, [](const auto& value) { return !value.empty() && is_known(value); });
}

void add_reference(Outline& outline, const Statement& item, PackageUse& use) {
    const bool overrides = is_set(outline, item, "VersionOverride");
    for (const auto& id : package_ids(outline, item, "Include")) {
        const bool is_first = use.direct.insert(id).second;
        if (!overrides) {
            use.overridden.erase(id);
        } else if (is_first) {
            use.overridden.insert(id);
        }
    }
    if (overrides && item.is_certain) {
        for (const auto& id : package_ids(outline, item, "Update")) {
            if (use.direct.contains(id)) {
                use.overridden.insert(id);
            }
        }
    }
}

void add_version(Outline& outline, const Statement& item, PackageUse& use) {
    const bool removes = !item.node.attribute("Remove").empty();
    if (item.is_certain && (removes || (item.node.attribute("Update") && is_set(outline, item, "Version")))) {
        const auto* attribute = removes ? "Remove" : "Update";
        for (const auto id : split(item.node.attribute(attribute).value(), ";")) {
            use.replaced[lower_case(id)] = item.imports_done;
        }
    }
}

}  // namespace

std::vector<std::string> package_ids(Outline& outline, const Statement& item, const char* attribute) {
    const std::string written = item.node.attribute(attribute).value();
    std::vector<std::string> ids;
    for (const auto& value : outline.properties.expand(written, item.file)) {
        if (!is_known(value) || contains(value, "@(")) {
            outline.add_doubt(item.file, "it has the ", item.node.name(), " ", written);
        }
        std::ranges::transform(split(value, ";"), std::back_inserter(ids), lower_case);
    }
    return ids;
}

PackageUse read_package_use(Outline& outline, const Facts& facts, std::span<const std::string> frameworks) {
    PackageUse use;
    for (const auto& item : outline.items) {
        if (matches_wildcard("PackageVersion", item.node.name())) {
            add_version(outline, item, use);
        } else if (matches_wildcard(package_reference_types, item.node.name())) {
            add_reference(outline, item, use);
        }
    }
    for (const auto& [type, id] : facts.pairs("item")) {
        if (matches_wildcard(package_reference_types, type)) {
            use.direct.insert(lower_case(id));
        }
    }
    // With a doubt, the order of the imports is not known.
    if (!outline.doubt.empty()) {
        use.replaced.clear();
        use.overridden.clear();
    }
    if (matches_wildcard("*.fsproj", outline.file)) {
        use.direct.insert("fsharp.core");
    }
    if (frameworks.empty() ||
        std::ranges::any_of(frameworks, [](const auto& one) { return one.starts_with("netstandard"); })) {
        use.direct.insert("netstandard.library");
    }
    use.has_others = !std::ranges::all_of(
        outline.sdks, [](const auto& sdk) { return matches_wildcard("Microsoft.NET.Sdk*", sdk); });
    auto pinning = outline.properties.get("CentralPackageTransitivePinningEnabled");
    std::ranges::copy(facts.all("pins"), std::back_inserter(pinning));
    use.pins_transitively = std::ranges::any_of(pinning, [](const auto& value) {
        return !is_one_of(lower_case(value), {"", "false"});
    });
    return use;
}

}  // namespace testtrace
