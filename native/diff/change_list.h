// The files of a diff or a list, found on disk.
#pragma once

#include <string>
#include <vector>

#include "diff/changed_files.h"
#include "support/files.h"

namespace testtrace {

struct LocatedChange {
    ChangedFile change;
    Path file;         ///< Absolute. Empty if there is no such file.
    std::string name;  ///< Relative to the root where it lies within, and else as it was written.
};

/// Reads the diff or the list in `list`. Its paths may start at the current folder or at `root`. Where they
/// could mean either, both count. Throws Error if it cannot be read.
std::vector<LocatedChange> read_change_list(const Path& list, const Path& root);

/// Two stars and a slash stand for any number of folders, and other stars for any text.
bool matches_glob(std::string_view glob, std::string_view path);

}  // namespace testtrace
