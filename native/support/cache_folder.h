#pragma once

#include <cstdlib>

#include "support/files.h"

namespace testtrace {

/// Where this user's data is kept that can be made again. It may not exist yet.
inline Path cache_folder() {
    const char* cache = std::getenv("XDG_CACHE_HOME");
    const char* home = std::getenv("HOME");
    const auto base = cache != nullptr && *cache != '\0' ? to_path(cache)
                      : home != nullptr                  ? to_path(home) / ".cache"
                                                         : std::filesystem::temp_directory_path();
    return weakly_canonical(base) / "testtrace";
}

}  // namespace testtrace
