// What git says has changed, and which files the repository has.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "projects/git.h"

namespace testtrace {

/// What counts beside the commits. `All` includes files that are neither tracked nor ignored.
enum class Uncommitted : std::uint8_t { All, Staged, None };

/// Throws UsageError, which names `option`, unless `text` is empty or one of those words in any case.
Uncommitted parse_uncommitted(std::string_view option, std::string_view text);

struct ChangeRange {
    std::string ref = "HEAD";
    bool from_merge_base = false;  ///< Starts where HEAD left `ref`, instead of at `ref`.
    Uncommitted uncommitted = Uncommitted::All;
};

/// Paths are relative to the root of the work tree.
struct Listing {
    std::vector<std::string> files;      ///< All that git does not ignore, with those of submodules.
    std::vector<std::string> untracked;  ///< Some of the above.
    std::vector<std::string> links;      ///< The symbolic links among those that are tracked.
};

Listing list_repository(const Git& git);

struct ChangedPath {
    std::string path;        ///< Relative to the root of the work tree.
    bool is_folder = false;  ///< A submodule or a symbolic link, which stands for all that is under it too.
};

class Changes {
public:
    /// Throws Error if the start of the range is not in this clone.
    Changes(const Git& git, const ChangeRange& range, const Listing& listing);

    /// A moved file is here under both names.
    [[nodiscard]] const std::vector<ChangedPath>& paths() const { return paths_; }

    /// The content of a file at either end of the range. Nothing if it is not there.
    [[nodiscard]] std::optional<std::string> before(const std::string& path) const;
    [[nodiscard]] std::optional<std::string> after(const std::string& path) const;

private:
    [[nodiscard]] std::optional<std::string> stored(const std::string& name) const;

    const Git& git_;
    Uncommitted uncommitted_;
    std::string base_;
    std::vector<ChangedPath> paths_;
};

}  // namespace testtrace
