// Questions to the `git` command. None changes the user's work tree or index.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/process.h"

namespace testtrace {

class Git {
public:
    /// The work tree around `folder`. Throws Error if there is none.
    explicit Git(const Path& folder);

    [[nodiscard]] const Path& root() const { return root_; }

    /// The standard output. Throws Error with git's own message.
    [[nodiscard]] std::string ask(const std::vector<std::string>& arguments) const;

    /// The full name of the commit. Throws Error with the command that fetches a missing one.
    [[nodiscard]] std::string commit(const std::string& ref) const;

    /// The last commit that HEAD shares with `ref`.
    /// Throws Error with the cause and the command that mends it.
    [[nodiscard]] std::string merge_base(const std::string& ref) const;

    /// A file that differs from HEAD, or is untracked and neither ignored nor left by a test run. Empty if
    /// there is none.
    [[nodiscard]] std::string first_uncommitted_file() const;

private:
    [[nodiscard]] ProcessResult run(const std::vector<std::string>& arguments) const;

    Path root_;
};

}  // namespace testtrace
