#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "projects/inputs.h"

namespace testtrace {

/// The projects of a repository that have been read so far. Paths are absolute.
class ProjectGraph {
public:
    enum class Effort : std::uint8_t { Outline, MSBuildInDoubt, MSBuildAlways };

    /// `files` are all that the repository has.
    ProjectGraph(Path root, std::vector<std::string> files);

    /// Reads these projects and all that they reference, and returns those. Missing ones are left out.
    std::set<std::string> load(std::span<const std::string> roots, Effort effort);

    /// Has MSBuild evaluate projects that are loaded, and returns what it says.
    std::vector<Facts> evaluate(std::span<const std::string> projects,
                                std::span<const std::string> properties = {});

    /// The project's path as the repository spells it, if it differs in case or leads through a link.
    [[nodiscard]] std::string spelled(const Path& project);

    [[nodiscard]] const std::map<std::string, ProjectInputs>& projects() const { return projects_; }
    [[nodiscard]] BuildFiles& build_files() { return build_files_; }

    /// Those that MSBuild was asked about, and how many of its answers were in the cache.
    [[nodiscard]] const std::set<std::string>& evaluated() const { return evaluated_; }
    [[nodiscard]] std::size_t cached_count() const { return cached_count_; }

private:
    ProjectInputs read(const std::string& project, const Facts& facts);
    std::set<std::string> outline_closure(std::span<const std::string> roots);

    Path root_;
    std::vector<std::string> files_;
    PathIndex project_files_;
    BuildFiles build_files_;
    std::map<std::string, ProjectInputs> projects_;
    std::set<std::string> evaluated_;
    std::size_t cached_count_ = 0;
};

}  // namespace testtrace
