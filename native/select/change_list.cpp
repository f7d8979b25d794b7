#include "select/change_list.h"

#include <fstream>
#include <iterator>
#include <set>

#include "support/error.h"
#include "support/text.h"

namespace testtrace {
namespace {

namespace fs = std::filesystem;

/// Not mapped, so that a pipe will do.
std::string read_stream(const Path& path) {
    std::ifstream stream(path, std::ios::binary);
    if (!stream || fs::is_directory(path)) {
        throw Error(to_text(path), "it cannot be read");
    }
    return {std::istreambuf_iterator(stream), {}};
}

/// The path without a first folder such as `b/`, which diffs add to tell their two sides apart.
std::string_view without_side(const ChangedFile& change) {
    return std::string_view(change.path).substr(change.from_diff ? change.path.find('/') + 1 : 0);
}

std::set<Path> find_files(const ChangedFile& change, const Path& root) {
    std::set<Path> found;
    for (const auto path : {std::string_view(change.path), without_side(change)}) {
        for (const auto& start : {fs::current_path(), root}) {
            std::error_code unusable;
            if (const auto file = start / to_path(path); fs::is_regular_file(file, unusable)) {
                found.insert(fs::canonical(file.parent_path()) / file.filename());
            }
        }
        // A list is taken at its word, and so is a path that git did not start with a side.
        if (!found.empty() && !change.path.starts_with("b/")) {
            break;
        }
    }
    return found;
}

}  // namespace

std::vector<LocatedChange> read_change_list(const Path& list, const Path& root) {
    const auto real_root = fs::weakly_canonical(root);
    std::vector<LocatedChange> changes;
    for (const auto& change : parse_changed_files(read_stream(list), to_text(list))) {
        const auto files = change.is_deleted ? std::set<Path>() : find_files(change, real_root);
        for (const auto& file : files) {
            const auto inner = to_text(file.lexically_relative(real_root));
            changes.push_back({change, file, inner.starts_with("../") ? change.path : inner});
        }
        if (files.empty()) {
            const bool has_side = matches_any({"a/*", "b/*"}, change.path);
            changes.push_back({change, {}, has_side ? std::string(without_side(change)) : change.path});
        }
    }
    return changes;
}

bool matches_glob(std::string_view glob, std::string_view path) {
    const auto folders = glob.find("**/");
    if (folders == std::string_view::npos) {
        return matches_wildcard(glob, path);
    }
    const auto with = [&](std::string_view part) { return std::string(glob).replace(folders, 3, part); };
    return matches_glob(with(""), path) || matches_glob(with("?*/"), path);
}

}  // namespace testtrace
