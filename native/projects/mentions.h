#pragma once

#include <string>
#include <vector>

#include "support/files.h"

namespace testtrace {

/// The paths and wildcards that a repository's MSBuild and `.resx` files name, other than to compile, copy
/// or pack them. A file that matches one may be embedded, or be read by a source generator or a build step.
class BuildMentions {
public:
    /// Throws Error if `root` cannot be listed.
    explicit BuildMentions(const Path& root);

    /// One of those files that may mean `file`, relative to the root. Empty if there is none.
    [[nodiscard]] std::string find(const Path& file) const;

private:
    struct Mention {
        std::string wildcard;  ///< On absolute paths.
        std::string origin;
    };
    std::vector<Mention> mentions_;
};

}  // namespace testtrace
