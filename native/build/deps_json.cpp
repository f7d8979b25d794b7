#include "build/deps_json.h"

#include <nlohmann/json.hpp>

#include "build/tree.h"
#include "support/error.h"
#include "support/file_bytes.h"
#include "support/text.h"

namespace testtrace {
namespace {

using Json = nlohmann::json;

void add_assets(const Json& assets, bool is_package, Dependencies& found) {
    const auto each = [&](const char* kind, const auto& place) {
        if (const auto group = assets.find(kind); group != assets.end()) {
            for (auto asset = group->begin(); asset != group->end(); ++asset) {
                found.from_package[lower_case(place(asset.key(), asset.value()))] = is_package;
            }
        }
    };
    each("runtime", [](const std::string& path, const Json&) { return std::string(file_name(path)); });
    each("runtimeTargets", [](const std::string& path, const Json& asset) {
        return asset.value("assetType", "") == "runtime" ? path : "";
    });
    each("resources", [](const std::string& path, const Json& asset) {
        return asset.value("locale", "") + "/" + std::string(file_name(path));
    });
}

}  // namespace

Dependencies read_deps_json(const Path& path) try {
    const auto root = Json::parse(read_file(path), nullptr, true, true);
    const auto& target = root.at("targets").at(root.at("runtimeTarget").at("name").get<std::string>());
    Dependencies found;
    for (auto library = target.begin(); library != target.end(); ++library) {
        const auto type = root.at("libraries").at(library.key()).at("type").get<std::string>();
        add_assets(library.value(), type == "package" || type == "runtimepack", found);
        if (type == "project") {
            found.project_names.emplace_back(folder_of(library.key()));
        }
    }
    return found;
} catch (const Json::exception& failure) {
    throw Error(to_text(path), failure.what());
}

}  // namespace testtrace
