#pragma once

#include <string>
#include <vector>

#include "projects/changes.h"

namespace testtrace {

/// A file whose content comes from another place, which no project need name. Both paths are absolute.
struct IndirectUse {
    std::string user;
    std::string source;  ///< A file, or for a symbolic link also a folder.
};

/// The symbolic links of a repository, and the files that its `.resx` files embed.
std::vector<IndirectUse> indirect_uses(const Path& root, const Listing& listing);

}  // namespace testtrace
