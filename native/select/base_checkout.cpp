#include "select/base_checkout.h"

#include <fmt/format.h>

#include "projects/worktree.h"
#include "select/select.h"
#include "select/test_builds.h"
#include "support/cache_folder.h"
#include "support/file_bytes.h"
#include "support/text.h"

namespace testtrace {
namespace {

Path folder_for(const Path& root) {
    return cache_folder() / "checkouts" / fmt::format("{:016x}", hash_of(to_text(root)));
}

Path created(Path folder) {
    create_directories(folder);
    return folder;
}

/// The first error, or nothing.
std::string build(const Path& target, const std::string& configuration) {
    // A node that stayed for reuse would hold the pipes open. The variables are those of the MSBuild that
    // asks, which may be of another SDK, and ours, which would make this build select in turn.
    const auto result =
        run_process({"dotnet", "build", to_text(target), "--configuration", configuration, "-nologo",
                     "-verbosity:quiet", "-nodeReuse:false", "-terminalLogger:off", "-p:NuGetAudit=false"},
                    {target.parent_path(),
                     {"MSBuildSDKsPath", "MSBuildExtensionsPath", "MSBUILD_EXE_PATH", "TestTrace*", "GIT_DIR",
                      "GIT_WORK_TREE", "GIT_INDEX_FILE", "DOTNET_WATCH*"}});
    return result.status == 0 ? "" : result.first_error();
}

}  // namespace

BaseCheckout::BaseCheckout(const Git& git)
    : git_(git),
      folder_(folder_for(git.root())),
      tree_(folder_ / "tree" / git.root().filename()),
      lock_(created(folder_)) {}

bool BaseCheckout::exists_for(const Path& root) {
    return exists(folder_for(root) / "tree");
}

Path BaseCheckout::counterpart(const Path& file) const {
    const auto inner = weakly_canonical(file).lexically_relative(git_.root());
    return file.empty() || *inner.begin() == ".." ? file : tree_ / inner;
}

void BaseCheckout::snapshot(const std::string& commit, const Path& project, const Since& since,
                            const Path& baseline) const {
    if (project.empty()) {
        throw CodedError(Code::BaselineMissing, "no baseline is stored for " + commit +
                                                    "; name a project or a solution to have it built");
    }
    const auto notes = folder_ / "notes" / commit;
    if (!exists(notes)) {
        remove();
        add_worktree(git_, commit, tree_);
        create_directories(notes);
    }
    if (!exists(counterpart(project))) {
        return;
    }
    ProjectQuery query{.configuration = since.configuration};
    if (const auto solution = counterpart(since.solution); solution != since.solution && exists(solution)) {
        query.solution = solution;
    } else {
        query.projects = {counterpart(project)};
    }
    const auto target = query.solution.empty() ? query.projects.front() : query.solution;
    const auto note = notes / fmt::format("{:016x}", hash_all(0, to_text(target), since.configuration));
    if (!exists(note)) {
        replace_file(note, build(target, since.configuration));
    }
    if (const auto error = read_file(note); !error.empty()) {
        throw CodedError(
            Code::BaseNotBuilt,
            fmt::format("the merge base does not build; rebase, or store its baseline with: git checkout {} "
                        "&& dotnet build -p:TestTraceSnapshot=HEAD. The first error: {}",
                        commit, error));
    }

    auto common = since.common;
    for (auto& input : common.inputs) {
        // What lies outside the repository has no earlier state to compare with, and so counts as changed.
        input.path = counterpart(input.path);
    }
    std::vector<BuildLocation> locations;
    for (auto& one : test_builds(load_projects(query).projects, query, "", common)) {
        if (!one.unusable) {
            locations.push_back(std::move(one.location));
        }
    }
    take_snapshot(locations, baseline, SnapshotMode::Fill);
}

void BaseCheckout::remove() const {
    remove_all(folder_ / "notes");
    remove_worktree(git_, tree_);
    remove_all(tree_.parent_path());
}

}  // namespace testtrace
