#pragma once

#include <map>
#include <string>
#include <vector>

#include "support/files.h"

namespace testtrace {

/// What the SDK wrote down about an application's dependencies.
struct Dependencies {
    /// Whether each managed asset came from a package, by its lower-case path in the output.
    std::map<std::string, bool, std::less<>> from_package;
    std::vector<std::string> project_names;
};

/// Throws Error if the file is not a deps.json.
Dependencies read_deps_json(const Path& path);

}  // namespace testtrace
