#include "projects/build_files.h"

#include "build/tree.h"
#include "support/text.h"

namespace testtrace {

const BuildFile& BuildFiles::load(const std::string& path) {
    {
        const std::scoped_lock lock(mutex_);
        if (const auto found = files_.find(path); found != files_.end()) {
            return *found->second;
        }
    }
    auto file = std::make_unique<BuildFile>();
    file->path = path;
    if (const auto result = file->document.load_file(to_path(path).c_str()); !result) {
        file->error = result.description();
    } else if (!file->root()) {
        file->error = "its root is not <Project>";
    }
    const std::scoped_lock lock(mutex_);
    return *files_.try_emplace(path, std::move(file)).first->second;
}

bool BuildFiles::exists(const std::string& path) {
    {
        const std::scoped_lock lock(mutex_);
        if (const auto found = existing_.find(path); found != existing_.end()) {
            return found->second;
        }
    }
    std::error_code unknown;
    const bool is_there = std::filesystem::is_regular_file(to_path(path), unknown);
    const std::scoped_lock lock(mutex_);
    return existing_[path] = is_there;
}

std::string BuildFiles::find_above(std::string_view folder, std::string_view name,
                                   std::vector<std::string>& tried) {
    for (;; folder = folder_of(folder)) {
        if (const auto& path = tried.emplace_back(std::string(folder).append("/").append(name));
            exists(path)) {
            return path;
        }
        if (!contains(folder, "/")) {
            return {};
        }
    }
}

std::vector<const BuildFile*> BuildFiles::loaded() {
    const std::scoped_lock lock(mutex_);
    std::vector<const BuildFile*> all;
    all.reserve(files_.size());
    for (const auto& [path, file] : files_) {
        all.push_back(file.get());
    }
    return all;
}

std::string_view metadata_of(pugi::xml_node item, std::string_view name) {
    const auto is_named = [&](const auto& one) { return matches_wildcard(name, one.name()); };
    const auto attribute = item.find_attribute(is_named);
    return attribute ? attribute.value() : item.find_child(is_named).child_value();
}

}  // namespace testtrace
