#pragma once

#include <string_view>

#include "support/files.h"

namespace testtrace {

/// Writes a file for a runner to read, and returns its path. It is named after its content, so that runs
/// which overlap never read each other's filters. Files that no run has written for a day are removed.
Path write_scratch_file(const Path& folder, std::string_view suffix, std::string_view content);

}  // namespace testtrace
