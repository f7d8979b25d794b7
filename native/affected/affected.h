// Which projects a change can affect, before anything is restored or built.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "projects/changes.h"

namespace testtrace {

/// Paths are absolute.
struct AffectedQuery {
    Path folder;  ///< Any folder of the repository. Relative paths of assumed changes start here.

    // Which projects to choose among. With neither a file nor a list, all that are under `folder`.
    Path filter_file;            ///< A solution, a solution filter or a Traversal project.
    std::vector<Path> projects;  ///< The answer has none but these.
    bool honour_gitignore = true;
    std::vector<std::string> exclude_discovery;  ///< Regular expressions on paths.
    std::vector<std::string> exclude_output;
    bool tests_only = false;
    /// Adds the test projects that set `TestTraceAlwaysRun`, or declare an input that git cannot see.
    bool keep_pinned = false;
    bool pin_all_tests = false;

    // What changed.
    ChangeRange range;
    std::vector<std::string> assumed;  ///< Names or paths of projects, in place of the range.
    std::vector<Path> not_changes;     ///< Files that the caller itself writes.

    bool evaluate_all = false;            ///< Asks MSBuild about plain projects too.
    std::vector<std::string> properties;  ///< To read from each project of the answer.
};

enum class Cause : std::uint8_t { File, Package, Assumed, NotEvaluated, Reference, Pinned };

struct AffectedProject {
    Path file;
    Cause cause{};
    /// The file or the referenced project, relative to the root; the package; or MSBuild's error.
    std::string subject;
    bool is_listed = true;  ///< False for one that is only referenced by those of the filter file.
    std::map<std::string, std::string> properties;  ///< Those that were asked for, where it defines them.

    /// Whether the change is in the project itself.
    [[nodiscard]] bool is_changed() const { return cause <= Cause::Assumed; }
};

struct Affected {
    Path root;
    std::vector<AffectedProject> projects;  ///< The answer. Each of these lists is in order of path.
    std::vector<AffectedProject> excluded;  ///< By `exclude_output`.
    std::vector<AffectedProject> outside;   ///< Changed, but not among those to choose from.

    std::vector<std::string> changed_files;  ///< Relative to the root.
    std::vector<std::string> unowned_files;  ///< Those of them that no project uses.

    std::size_t project_count = 0;          ///< How many there were to choose from.
    std::map<Path, std::string> not_plain;  ///< The projects that needed MSBuild, and why.
    std::size_t cached_count = 0;           ///< How many of those were answered from the cache.
};

/// Throws UsageError for a mistake in the query, and Error where git cannot tell what changed.
Affected find_affected(const AffectedQuery& query);

}  // namespace testtrace
