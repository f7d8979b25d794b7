#include "projects/git.h"

#include <fmt/format.h>

#include "build/repository.h"
#include "support/error.h"
#include "support/text.h"

namespace testtrace {

Git::Git(const Path& folder) : root_(work_tree_around(folder)) {
    if (root_.empty()) {
        throw Error(to_text(folder) + " is not in a git repository");
    }
}

ProcessResult Git::run(const std::vector<std::string>& arguments) const {
    // Without this option, `status` and `diff` would refresh the index.
    std::vector<std::string> command{"git", "--no-optional-locks"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    // A git hook sets these, for its own repository.
    return run_process(command, {root_, {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"}});
}

std::string Git::ask(const std::vector<std::string>& arguments) const {
    auto result = run(arguments);
    if (result.status != 0) {
        const auto lines = lines_of(result.errors);
        throw Error("git", lines.empty() ? "it failed with no message" : lines.front());
    }
    return std::move(result.output);
}

std::string Git::commit(const std::string& ref) const {
    const auto result = run({"rev-parse", "--verify", "--quiet", "--end-of-options", ref + "^{commit}"});
    if (result.status == 0) {
        return std::string(trim(result.output));
    }
    const auto remotes = ask({"remote"});
    for (const auto remote : lines_of(remotes)) {
        if (ref.starts_with(std::string(remote) + "/")) {
            throw Error(
                fmt::format("git does not know {0}; fetch it with: git fetch {1} {2}:refs/remotes/{0}", ref,
                            remote, ref.substr(remote.size() + 1)));
        }
    }
    throw Error("git does not know " + ref + "; check the name, or fetch it with: git fetch --all");
}

std::string Git::merge_base(const std::string& ref) const {
    const auto result = run({"merge-base", "--end-of-options", "HEAD", ref});
    if (result.status == 0) {
        return std::string(trim(result.output));
    }
    const auto other = commit(ref);
    if (trim(ask({"rev-parse", "--is-shallow-repository"})) == "true") {
        throw Error("this clone is too shallow to find where HEAD left " + ref +
                    "; deepen it with: git fetch --unshallow");
    }
    throw Error("HEAD shares no commit with " + ref + " (" + other + ")");
}

std::string Git::first_uncommitted_file() const {
    const auto status = ask(
        {"status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=none"});
    constexpr std::size_t marks = 3;
    for (std::size_t start = 0; start < status.size(); start = status.find('\0', start) + 1) {
        if (const std::string_view file = &status[start + marks]; !is_left_by_test_run(file)) {
            return std::string(file);
        }
    }
    return {};
}

}  // namespace testtrace
