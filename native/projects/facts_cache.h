#pragma once

#include <map>
#include <optional>

#include "projects/inputs.h"
#include "support/hash.h"

namespace testtrace {

/// Keeps MSBuild's facts in the user's cache folder, one file for each project. An entry holds while these
/// are the same: the files that the evaluation read or looked for, the environment variables that those name,
/// the installed SDKs, and the names of the repository's files, which conditions may test.
class FactsCache {
public:
    FactsCache(std::span<const std::string> repository_files, std::span<const std::string> properties);

    [[nodiscard]] std::optional<Facts> find(const ProjectInputs& project);

    /// A failure may be the network's, and is not kept. Nor is anything if the folder cannot be written.
    void store(const ProjectInputs& project, const Facts& facts);

private:
    [[nodiscard]] Path entry_of(const ProjectInputs& project) const;
    std::string stamp(const ProjectInputs& project, const Facts& facts);
    Hash content_of(const std::string& file);

    Hash question_ = 0;
    Hash surroundings_ = 0;
    std::map<std::string, Hash> contents_;
};

}  // namespace testtrace
