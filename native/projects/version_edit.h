// An edit to a file that many projects import affects them all, unless it only moves package versions.
#pragma once

#include <list>
#include <optional>
#include <string>
#include <vector>

#include "projects/inputs.h"

namespace testtrace {

class VersionEdit {
public:
    /// Nothing unless the two texts of `file` differ, and only in `PackageVersion` items or in properties
    /// that serve as package versions alone. `files` holds all that may use such a property.
    static std::optional<VersionEdit> between(const std::string& file, std::string_view before,
                                              std::string_view after, BuildFiles& files);

    /// A package whose version may change for a project that imports the file. Empty if there is none.
    [[nodiscard]] std::string package_for(const ProjectInputs& project) const;

private:
    /// An item that gives a package another version than it did.
    struct Change {
        std::string id;
        pugi::xml_node item;
        std::string file;
        bool is_only_value = true;  ///< No item was added or removed, which a later one might rely on.
    };

    bool add_uses(const std::string& property, std::span<const BuildFile* const> files,
                  std::set<std::string>& seen);

    std::list<BuildFile> versions_;  ///< Before and after.
    std::vector<Change> changes_;
};

}  // namespace testtrace
