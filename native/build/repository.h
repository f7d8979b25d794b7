// The files around a build. Tests read snapshots, test data and web content where they lie.
#pragma once

#include <optional>

#include "build/location.h"
#include "build/tree.h"
#include "support/memo.h"

namespace testtrace {

struct Repository {
    Path root;
    std::vector<HashedFile> files;  ///< Sorted by path.
};

/// The top of the git work tree that holds a folder. Empty if there is none.
Path work_tree_around(const Path& folder);

/// The top of the git work tree that holds the build, or else its fallback root, which may be empty.
Path repository_root(const BuildLocation& build);

/// Reads each repository once, however many builds lie in it. So it must not outlive a change to their files,
/// such as a build may make. Safe from many threads.
class Repositories {
public:
    /// Every file that git tracks or could track, or without git every file outside build folders.
    std::optional<Repository> read(const BuildLocation& build);

private:
    Memo<Path, std::vector<HashedFile>> files_;
};

/// Each declared input with one hash for all that it holds, in the order of declaration.
std::vector<HashedFile> read_declared_inputs(const BuildLocation& build);

/// Whether the file holds the expected output of one test.
bool is_snapshot(std::string_view path);

/// Who may notice that a file in the repository has changed.
enum class Audience : std::uint8_t {
    Compiler,       ///< It is compiled into this build, where the IL shows the change.
    OtherPrograms,  ///< It is compiled into another build, which a test may start or load.
    ThoseWhoAsk,    ///< Prose or a build script, which no library opens unless it is told to.
    FileReaders,
    Runner,
};

/// Sorts files into audiences. `own_names` are the projects and assemblies in the build.
class Audiences {
public:
    Audiences(const BuildLocation& build, const Repository& repository, std::vector<std::string> own_names);

    [[nodiscard]] Audience of(std::string_view path) const;

private:
    [[nodiscard]] Audience of_source(std::string_view path, bool beside_tests) const;

    struct Project {
        std::string folder;  ///< With a final slash, or empty.
        bool in_build;
    };
    std::vector<Project> projects_;
    std::optional<std::string> test_folder_;
    std::optional<std::vector<std::string>> compiled_;
};

}  // namespace testtrace
