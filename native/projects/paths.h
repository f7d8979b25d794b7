// Paths as MSBuild files write them. A project has hundreds, so they stay text, with forward slashes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/files.h"

namespace testtrace {

/// `written`, which may have either slash, seen from `folder`. It has no `.`, `..` or final slash left.
std::string join_path(std::string_view folder, std::string_view written);

/// The same for a value from MSBuild. An empty one stays empty.
Path resolve_path(const Path& folder, std::string_view written);

/// The nearest file of this name in or above `folder`. Empty if there is none.
Path find_above(Path folder, std::string_view name);

/// Whether `path` lies somewhere under `folder`. Ignores ASCII case, as do the two below.
bool is_below(std::string_view path, std::string_view folder);

/// MSBuild's wildcards: `**` stands for any number of folders, and `*` and `?` stay within one name.
bool matches_item_glob(std::string_view glob, std::string_view path);

/// What all paths that match start with. It is the whole glob if that has no wildcard.
inline std::string_view fixed_start(std::string_view glob) {
    return glob.substr(0, glob.find_first_of("*?"));
}

inline bool has_wildcard(std::string_view glob) {
    return fixed_start(glob).size() != glob.size();
}

/// Finds paths by glob without trying each.
class PathIndex {
public:
    explicit PathIndex(std::vector<std::string> paths);

    /// The positions of the paths that match.
    [[nodiscard]] std::vector<std::size_t> find(std::string_view glob) const;
    [[nodiscard]] const std::string& at(std::size_t position) const { return paths_.at(position); }

private:
    std::vector<std::string> paths_;
    std::vector<std::pair<std::string, std::size_t>> sorted_;  ///< In lower case.
};

}  // namespace testtrace
