#include "projects/item_paths.h"

#include "projects/msbuild_run.h"
#include "projects/paths.h"
#include "projects/properties.h"
#include "support/text.h"

namespace testtrace {

std::string item_glob(std::string_view folder, std::string_view text) {
    if (has_mark(text, mark::outside) || contains(text, "@(") || contains(text, "%(")) {
        return {};
    }
    auto path = msbuild_unescape(text);
    if (is_known(path)) {
        return join_path(folder, path);
    }
    std::ranges::replace(path, '\\', '/');
    const auto first = path.find_first_of(mark::any);
    auto start = first == 0 ? "/" : path.substr(0, path.rfind('/', first) + 1);
    auto end = "*" + path.substr(path.find_last_of(mark::any) + 1);
    if (const auto up = end.rfind("../"); up != std::string::npos) {
        start = "/";
        end.erase(0, up + 3);
    } else if (end.starts_with("*/")) {
        end.erase(0, 2);
    } else if (end.starts_with("***")) {
        end.erase(0, 1);
    }
    const bool tells_nothing = start == "/" && (end.empty() || end == "*");
    return tells_nothing ? "" : join_path(folder, start + "**/" + end);
}

bool names_one_file(std::string_view text) {
    // A property that names a folder often brings the slash with it.
    const auto name = text.substr(text.find_last_of("/\\") + 1);
    const auto own = name.substr(name.empty() || is_known(name.substr(0, 1)) ? 0 : 1);
    return !own.empty() && is_known(own) && (own == name || (!own.starts_with('.') && contains(own, ".")));
}

bool matches_any_item_glob(std::span<const std::string> globs, std::string_view path) {
    return std::ranges::any_of(globs, [&](const std::string& glob) { return matches_item_glob(glob, path); });
}

}  // namespace testtrace
