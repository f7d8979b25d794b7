#include "affected/project_changes.h"

#include "build/tree.h"
#include "projects/indirect_uses.h"
#include "projects/item_paths.h"
#include "projects/version_edit.h"
#include "support/text.h"

namespace testtrace {
namespace {

/// An absolute path whose content has changed, and the entry of the diff that is the cause.
struct Touch {
    std::string path;
    bool is_folder = false;
    std::size_t origin = 0;
};

std::vector<Touch> touches_of(const Path& root, const Listing& listing, std::span<const ChangedPath> paths) {
    std::vector<Touch> touches;
    for (const auto& changed : paths) {
        touches.push_back({to_text(root / to_path(changed.path)), changed.is_folder, touches.size()});
    }
    // A use may lead to another, as where a linked `.resx` file embeds a link. Links can also form a loop.
    constexpr int most_steps = 4;
    const auto uses = indirect_uses(root, listing);
    std::size_t done = 0;
    for (int step = 0; step < most_steps; ++step) {
        std::vector<Touch> further;
        for (const auto& touch : std::span(touches).subspan(done)) {
            for (const auto& [user, source] : uses) {
                if (is_below(touch.path + "/", source)) {
                    further.push_back(
                        {user + touch.path.substr(source.size()), touch.is_folder, touch.origin});
                } else if (touch.is_folder && is_below(source, touch.path)) {
                    further.push_back({user, true, touch.origin});
                }
            }
        }
        done = touches.size();
        touches.insert(touches.end(), further.begin(), further.end());
    }
    return touches;
}

PathIndex index_of(std::span<const Touch> touches) {
    std::vector<std::string> paths;
    std::ranges::transform(touches, std::back_inserter(paths), &Touch::path);
    return PathIndex(std::move(paths));
}

bool may_match_below(std::string_view glob, std::string_view folder) {
    return is_below(glob, folder) ||
           (has_wildcard(glob) && is_below(std::string(folder) + "/", folder_of(fixed_start(glob))));
}

/// The compiler looks for these above each source, wherever the project is.
bool configures_sources(std::string_view path) {
    return matches_any({".editorconfig", ".globalconfig"}, file_name(path));
}

bool configures_folder(std::string_view path) {
    return configures_sources(path) || matches_any({"global.json", "nuget.config"}, file_name(path));
}

class OwnerSearch {
public:
    OwnerSearch(ProjectGraph& graph, const Path& root, const Listing& listing, const Changes& changes,
                std::span<const ChangedPath> paths)
        : files_(graph.build_files()),
          paths_(paths),
          touches_(touches_of(root, listing, paths)),
          index_(index_of(touches_)),
          is_owned_(paths.size()) {
        std::set<std::string_view> imported;
        for (const auto* file : files_.loaded()) {
            if (!graph.projects().contains(file->path)) {
                imported.insert(file->path);
            }
        }
        for (std::size_t i = 0; i < touches_.size(); ++i) {
            const auto& touch = touches_[i];
            if (touch.is_folder) {
                folders_.push_back(i);
            } else if (configures_folder(touch.path)) {
                settings_.push_back(i);
            } else if (i < paths.size() && imported.contains(touch.path)) {
                const auto before = changes.before(paths[i].path).value_or("");
                if (auto edit = VersionEdit::between(touch.path, before,
                                                     changes.after(paths[i].path).value_or(""), files_)) {
                    edits_.emplace(i, std::move(*edit));
                }
            }
        }
    }

    /// The first reason for which the project has changed.
    std::optional<AffectedProject> examine(const ProjectInputs& project) {
        found_.reset();
        const std::string folder(folder_of(project.file));
        for (const auto i : matches(project.is_traversal ? project.file : folder + "/**")) {
            if (!matches_any_item_glob(project.disowned, touches_[i].path)) {
                own_as_import(i, project);
            }
        }
        for (const auto* list : {&project.imports, &project.consulted}) {
            for (const auto& glob : *list) {
                std::ranges::for_each(matches(glob), [&](std::size_t i) { own_as_import(i, project); });
            }
        }
        for (const auto& glob : project.files) {
            std::ranges::for_each(matches(glob), [&](std::size_t i) { own(i); });
        }
        for (const auto& glob : project.missed_if_deleted) {
            for (const auto i : matches(glob)) {
                if (!files_.exists(touches_[i].path)) {
                    own(i);
                }
            }
        }
        for (const auto i : settings_) {
            const auto scope = folder_of(touches_[i].path);
            const auto is_in_scope = [&](const std::string& glob) { return may_match_below(glob, scope); };
            if (is_below(project.file, scope) || (configures_sources(touches_[i].path) &&
                                                  std::ranges::any_of(project.compiled, is_in_scope))) {
                own(i);
            }
        }
        if (found_) {
            found_->file = to_path(project.file);
        }
        return found_;
    }

    [[nodiscard]] std::vector<std::string> unowned() const {
        std::vector<std::string> paths;
        for (std::size_t i = 0; i < paths_.size(); ++i) {
            if (!is_owned_[i]) {
                paths.push_back(paths_[i].path);
            }
        }
        return paths;
    }

private:
    /// Many projects have the same globs.
    const std::vector<std::size_t>& matches(const std::string& glob) {
        const auto [entry, is_new] = matches_.try_emplace(glob);
        if (is_new) {
            entry->second = index_.find(glob);
            std::ranges::copy_if(folders_, std::back_inserter(entry->second),
                                 [&](std::size_t i) { return may_match_below(glob, touches_[i].path); });
        }
        return entry->second;
    }

    void own(std::size_t touch) {
        const auto origin = touches_[touch].origin;
        is_owned_[origin] = true;
        if (!found_) {
            found_ = {.cause = Cause::File, .subject = paths_[origin].path};
        }
    }

    void own_as_import(std::size_t touch, const ProjectInputs& project) {
        const auto edit = edits_.find(touch);
        if (edit == edits_.end() || std::ranges::count(project.imports, touches_[touch].path) == 0) {
            own(touch);
            return;
        }
        is_owned_[touch] = true;
        if (const auto package = found_ ? "" : edit->second.package_for(project); !package.empty()) {
            found_ = {.cause = Cause::Package, .subject = package};
        }
    }

    BuildFiles& files_;
    std::span<const ChangedPath> paths_;
    std::vector<Touch> touches_;  ///< Starts with one for each of the paths.
    PathIndex index_;
    std::vector<std::size_t> folders_;
    std::vector<std::size_t> settings_;
    std::map<std::size_t, VersionEdit> edits_;
    std::unordered_map<std::string, std::vector<std::size_t>> matches_;
    std::vector<bool> is_owned_;
    std::optional<AffectedProject> found_;
};

}  // namespace

ProjectChanges find_owners(ProjectGraph& graph, const Path& root, const Listing& listing,
                           const Changes& changes, std::span<const ChangedPath> paths) {
    OwnerSearch search(graph, root, listing, changes, paths);
    ProjectChanges result;
    for (const auto& [path, project] : graph.projects()) {
        if (auto found = search.examine(project)) {
            result.changed.emplace(path, std::move(*found));
        }
    }
    result.unowned = search.unowned();
    return result;
}

}  // namespace testtrace
