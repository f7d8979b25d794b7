// Where baselines are kept under the name of their commit: `.testtrace/` in the repository,
// or a shared folder.
#pragma once

#include <string>

#include "support/files.h"

namespace testtrace {

/// `linux-x64`
std::string platform_name();

/// `.testtrace` under `root`, made if need be, with a file that hides it from git.
Path local_store(const Path& root);

class Store {
public:
    /// An empty `shared` stands for the local store.
    Store(const Path& root, const Path& shared);

    /// It need not exist.
    [[nodiscard]] Path baseline_of(const std::string& commit) const;

    /// Marks the baseline as used, and removes those that were used longest ago.
    void keep(const Path& baseline) const;

private:
    Path folder_;
};

/// What users write in place of a file, to store a baseline under the present commit.
inline constexpr std::string_view present_commit = "HEAD";

/// Where the baseline of the commit that is checked out around `folder` belongs. Throws Error if any file
/// differs from that commit.
Path baseline_of_present_commit(const Path& folder, const Path& shared);

}  // namespace testtrace
