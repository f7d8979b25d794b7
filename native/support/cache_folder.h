#pragma once

#include "support/environment.h"
#include "support/platform.h"

namespace testtrace {

/// Where this user's data is kept that can be made again. It may not exist yet.
inline Path cache_folder() {
    const auto cache = environment_variable("XDG_CACHE_HOME").value_or("");
    const auto home = environment_variable(on_windows ? "LOCALAPPDATA" : "HOME");
    const auto base = !cache.empty() ? to_path(cache)
                      : !home        ? std::filesystem::temp_directory_path()
                      : on_windows   ? to_path(*home)
                                     : to_path(*home) / ".cache";
    return weakly_canonical(base) / "testtrace";
}

}  // namespace testtrace
