#include "projects/paths.h"

#include "support/text.h"

namespace testtrace {

std::string join_path(std::string_view folder, std::string_view written) {
    std::string text(written);
    std::ranges::replace(text, '\\', '/');
    const bool has_drive = text.size() > 2 && text.compare(1, 2, ":/") == 0;
    if (!text.starts_with('/') && !has_drive && !folder.empty()) {
        text.insert(0, "/").insert(0, folder);
    }
    std::string path;
    for (std::size_t start = 0; start < text.size();) {
        const auto end = std::min(text.find('/', start), text.size());
        const auto name = std::string_view(text).substr(start, end - start);
        if (name == "..") {
            path.erase(path.empty() ? 0 : path.rfind('/'));
        } else if (!name.empty() && name != ".") {
            path.append("/").append(name);
        }
        start = end + 1;
    }
    if (on_windows && text.starts_with("//")) {
        return "/" + path;  // A share on another machine.
    }
    if (text.starts_with('/')) {
        return path.empty() ? "/" : path;
    }
    return path.erase(0, 1);
}

Path resolve_path(const Path& folder, std::string_view written) {
    return trim(written).empty() ? Path() : to_path(join_path(to_text(folder), trim(written)));
}

Path find_above(Path folder, std::string_view name) {
    while (!exists(folder / to_path(name))) {
        if (!folder.has_relative_path()) {
            return {};
        }
        folder = folder.parent_path();
    }
    return folder / to_path(name);
}

bool is_below(std::string_view path, std::string_view folder) {
    return path.size() > folder.size() && path[folder.size()] == '/' &&
           lower_case(path.substr(0, folder.size())) == lower_case(folder);
}

bool matches_item_glob(std::string_view glob, std::string_view path) {
    const auto names = split(path, "/");
    // Whether the parts of the glob so far can stand for exactly the first `i` names.
    std::vector<bool> covers(names.size() + 1);
    covers[0] = true;
    for (const auto part : split(glob, "/")) {
        if (part == "**") {
            std::fill(std::find(covers.begin(), covers.end(), true), covers.end(), true);
            continue;
        }
        for (auto i = names.size(); i > 0; --i) {
            // As on Windows, `*.*` also matches a name with no dot.
            covers[i] = covers[i - 1] && (part == "*.*" || matches_wildcard(part, names[i - 1]));
        }
        covers[0] = false;
    }
    return covers.back();
}

PathIndex::PathIndex(std::vector<std::string> paths) : paths_(std::move(paths)) {
    for (const auto& path : paths_) {
        sorted_.emplace_back(lower_case(path), sorted_.size());
    }
    std::ranges::sort(sorted_);
}

std::vector<std::size_t> PathIndex::find(std::string_view glob) const {
    const std::pair<std::string, std::size_t> first(lower_case(fixed_start(glob)), 0);
    const bool is_exact = !has_wildcard(glob);
    std::vector<std::size_t> found;
    for (auto entry = std::ranges::lower_bound(sorted_, first);
         entry != sorted_.end() &&
         (is_exact ? entry->first == first.first : entry->first.starts_with(first.first));
         ++entry) {
        if (is_exact || matches_item_glob(glob, entry->first)) {
            found.push_back(entry->second);
        }
    }
    return found;
}

}  // namespace testtrace
