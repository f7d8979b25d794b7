#pragma once

#include <memory>
#include <mutex>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace testtrace {

struct BuildFile {
    std::string path;
    pugi::xml_document document;
    std::string error;  ///< Why it is no MSBuild file. Empty if it is one.

    [[nodiscard]] pugi::xml_node root() const { return document.child("Project"); }
};

/// The MSBuild files of a repository, each parsed once however many projects import it. Threads may share it.
class BuildFiles {
public:
    const BuildFile& load(const std::string& path);
    bool exists(const std::string& path);

    /// The nearest file of this name in or above `folder`, or nothing. Each place that was tried is added to
    /// `tried`, since a file that appears or vanishes there changes the answer.
    std::string find_above(std::string_view folder, std::string_view name, std::vector<std::string>& tried);

    /// All that have been loaded.
    std::vector<const BuildFile*> loaded();

private:
    std::mutex mutex_;
    std::unordered_map<std::string, std::unique_ptr<BuildFile>> files_;
    std::unordered_map<std::string, bool> existing_;
};

/// An item's metadata, written as an attribute or as an element.
std::string_view metadata_of(pugi::xml_node item, std::string_view name);

}  // namespace testtrace
