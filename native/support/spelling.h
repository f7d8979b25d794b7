#pragma once

#include <algorithm>
#include <vector>

#include "support/files.h"

namespace testtrace {

/// Windows and macOS find a file under any letter case, but a listing gives one, and names are compared with
/// those. This is the absolute `path` in that spelling, as far as it exists. Links are not resolved.
inline Path as_listed(const Path& path) {
    if (runtime_identifier.starts_with("linux-")) {
        return path;
    }
    auto listed = path.root_path();
    for (const auto& name : path.relative_path()) {
        std::error_code unknown;
        const auto typed = listed / name;
        Path match = typed;
        const std::vector entries(std::filesystem::directory_iterator(listed, unknown), {});
        if (exists(typed, unknown) &&
            std::ranges::count(entries, typed, &std::filesystem::directory_entry::path) == 0) {
            for (const auto& entry : entries) {
                if (entry.is_symlink(unknown) == is_symlink(typed, unknown) &&
                    equivalent(entry, typed, unknown)) {
                    match = entry;
                }
            }
        }
        listed = match;
    }
    return listed;
}

}  // namespace testtrace
