#include "projects/worktree.h"

#include "support/text.h"

namespace testtrace {
namespace {

struct Submodule {
    Path path;
    std::string commit;
};

std::vector<Submodule> submodules(const Git& user, const Path& worktree) {
    std::vector<Submodule> found;
    if (!exists(worktree / ".gitmodules")) {
        return found;
    }
    const auto listing = Git(worktree).ask({"ls-tree", "-r", "-z", "HEAD"});
    constexpr std::string_view link = "160000 commit ";
    for (const auto entry : split(listing, {"\0", 1})) {
        const auto tab = entry.find('\t');
        const auto path = to_path(entry.substr(tab + 1));
        if (entry.starts_with(link) && exists(user.root() / path / ".git")) {
            found.push_back({path, std::string(entry.substr(link.size(), tab - link.size()))});
        }
    }
    return found;
}

}  // namespace

void add_worktree(const Git& git, const std::string& commit, const Path& folder) {
    // The user's hooks are for the user's checkouts.
    std::ignore = git.ask({"-c", "core.hooksPath=/dev/null", "-c", "submodule.recurse=false", "worktree",
                           "add", "--quiet", "--force", "--detach", to_text(folder), commit});
    for (const auto& [path, inner] : submodules(git, folder)) {
        add_worktree(Git(git.root() / path), inner, folder / path);
    }
}

void remove_worktree(const Git& git, const Path& folder) {
    if (exists(folder / ".git")) {
        for (const auto& [path, inner] : submodules(git, folder)) {
            remove_worktree(Git(git.root() / path), folder / path);
        }
    }
    remove_all(folder);
    // `worktree prune` would also forget those of the user that lie on a disk which is not mounted.
    if (contains(git.ask({"worktree", "list", "--porcelain"}), "worktree " + to_text(folder) + "\n")) {
        std::ignore = git.ask({"worktree", "remove", "--force", "--force", to_text(folder)});
    }
}

}  // namespace testtrace
