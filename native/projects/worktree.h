// A second checkout of the user's repository, in which an earlier commit can be built.
#pragma once

#include "projects/git.h"

namespace testtrace {

/// Checks `commit` out at `folder`, with those of its submodules that the user has. Throws Error.
void add_worktree(const Git& git, const std::string& commit, const Path& folder);

/// Removes the folder and git's note of it, also where `add_worktree` was interrupted.
void remove_worktree(const Git& git, const Path& folder);

}  // namespace testtrace
