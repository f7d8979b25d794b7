#include "select/store.h"

#include <algorithm>
#include <vector>

#include "projects/git.h"
#include "support/error.h"
#include "support/text.h"

namespace testtrace {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_baselines = 100;

Path hidden_from_git(Path folder) {
    if (!exists(folder / ".gitignore")) {
        replace_file(folder / ".gitignore", "*\n");
    }
    return folder;
}

}  // namespace

std::string platform_name() {
    return std::string(runtime_identifier);
}

Path local_store(const Path& root) {
    return hidden_from_git(root / ".testtrace");
}

Store::Store(const Path& root, const Path& shared)
    : folder_((shared.empty() ? local_store(root) : shared) / "baselines" / platform_name()) {}

Path Store::baseline_of(const std::string& commit) const {
    return folder_ / (commit + ".json");
}

void Store::keep(const Path& baseline) const {
    // A shared store may be read-only, and other agents prune it too. Neither is a reason to stop.
    std::error_code ignored;
    last_write_time(baseline, fs::file_time_type::clock::now(), ignored);
    std::vector<std::pair<fs::file_time_type, Path>> stored;
    for (const auto& entry : fs::directory_iterator(folder_, ignored)) {
        if (entry.path().extension() == ".json") {
            stored.emplace_back(entry.last_write_time(ignored), entry.path());
        }
    }
    std::ranges::sort(stored, std::greater());
    for (std::size_t index = most_baselines; index < stored.size(); ++index) {
        remove(stored[index].second, ignored);
    }
}

Path baseline_of_present_commit(const Path& folder, const Path& shared) {
    const Git git(folder);
    const Store store(git.root(), shared);
    auto baseline = store.baseline_of(git.commit("HEAD"));
    hidden_from_git(baseline.parent_path());
    if (const auto file = git.first_uncommitted_file(); !file.empty()) {
        throw Error("only a clean checkout is stored under its commit, and " + file + " is not committed");
    }
    store.keep(baseline);
    return baseline;
}

}  // namespace testtrace
