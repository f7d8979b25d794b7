#include "build/stamps.h"

#include <algorithm>

#include "support/text.h"

namespace testtrace {
namespace {

bool is_absolute(std::string_view path) {
    return matches_any({"/*", "\\\\*", "?:\\*", "?:/*"}, path);
}

}  // namespace

std::string without_versions(std::string_view text) {
    constexpr std::string_view label = ", Version=";
    std::string result;
    for (auto found = text.find(label); found != std::string_view::npos; found = text.find(label)) {
        result += text.substr(0, found);
        text.remove_prefix(
            std::min(text.size(), text.find_first_not_of("0123456789.", found + label.size())));
    }
    return result.append(text);
}

std::optional<std::string> relative_to(std::string_view anchor, std::string_view path) {
    if (!is_absolute(path) || !is_absolute(anchor)) {
        return std::nullopt;
    }
    const auto is_slash = [](char c) { return c == '/' || c == '\\'; };
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(anchor, path).in1 - anchor.begin());
    const auto shared = path.substr(0, same).find_last_of("/\\");
    if (shared == std::string_view::npos || shared == 0) {
        return std::nullopt;
    }
    const auto levels_up = std::ranges::count_if(anchor.substr(shared), is_slash);
    std::string result = std::to_string(levels_up).append(path.substr(shared));
    std::ranges::replace_if(result, is_slash, '/');
    return result;
}

bool is_web_manifest(std::string_view file) {
    return matches_any({"MvcTestingAppManifest.json", "*.staticwebassets.*.json"}, file);
}

Hash hash_web_manifest(std::string_view path, std::string_view content) {
    Hash hash = 0;
    for (const auto piece : split(content, "\"")) {
        std::string text(piece);
        for (auto at = text.find("\\\\"); at != std::string::npos; at = text.find("\\\\", at)) {
            text.erase(at, 1).at(at) = '/';
        }
        if (!piece.ends_with(" GMT")) {  // The Last-Modified header of a static asset.
            hash = hash_all(hash, relative_to(path, text).value_or(without_versions(text)));
        }
    }
    return hash;
}

}  // namespace testtrace
