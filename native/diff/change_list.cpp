#include "diff/change_list.h"

#include <fstream>
#include <iterator>
#include <set>

#include "support/error.h"
#include "support/text.h"

namespace testtrace {
namespace {

namespace fs = std::filesystem;

/// A pipe will do too.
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
    const auto text = lower_case(path);
    const auto pattern = lower_case(glob);
    // Whether the glob so far can stand for exactly the first `i` characters.
    std::vector<bool> covers(text.size() + 1);
    covers[0] = true;
    for (std::string_view rest = pattern; !rest.empty();) {
        const bool is_folders = rest.starts_with("**/");
        if (rest.front() == '*') {
            const auto first =
                static_cast<std::size_t>(std::find(covers.begin(), covers.end(), true) - covers.begin());
            for (auto i = first + 1; i <= text.size(); ++i) {
                covers[i] = covers[i] || !is_folders || (text[i - 1] == '/' && i > first + 1);
            }
        } else {
            for (auto i = text.size(); i > 0; --i) {
                covers[i] = covers[i - 1] && (rest.front() == '?' || rest.front() == text[i - 1]);
            }
            covers[0] = false;
        }
        rest.remove_prefix(is_folders ? 3 : 1);
    }
    return covers.back();
}

}  // namespace testtrace
