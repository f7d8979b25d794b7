#include "affected/affected.h"

#include <deque>

#include "affected/candidates.h"
#include "affected/project_changes.h"
#include "build/tree.h"
#include "support/error.h"
#include "support/text.h"

namespace testtrace {
namespace {

using Effort = ProjectGraph::Effort;

/// Assumed changes need no repository.
std::optional<Git> repository_of(const AffectedQuery& query) {
    try {
        return Git(query.folder);
    } catch (const Error&) {
        if (query.assumed.empty()) {
            throw;
        }
        return std::nullopt;
    }
}

class Search {
public:
    explicit Search(const AffectedQuery& query)
        : query_(query),
          git_(repository_of(query)),
          root_(git_ ? git_->root() : weakly_canonical(query.folder)),
          listing_(git_ ? list_repository(*git_) : Listing()),
          files_(all_files()),
          graph_(root_, files_) {}

    Affected run() && {
        const auto is_excluded = path_filter(query_.exclude_output);
        std::optional<Changes> changes;
        std::vector<ChangedPath> paths;
        if (query_.assumed.empty()) {
            paths = changes.emplace(*git_, query_.range, listing_).paths();
            std::erase_if(paths, [&](const ChangedPath& one) { return is_own_output(one.path); });
        }
        const bool has_changes = !paths.empty() || !query_.assumed.empty();
        load_projects(has_changes);
        if (!paths.empty()) {
            auto owners = find_owners(graph_, root_, listing_, *changes, paths);
            found_ = std::move(owners.changed);
            result_.unowned_files = std::move(owners.unowned);
            std::ranges::transform(paths, std::back_inserter(result_.changed_files), &ChangedPath::path);
        }
        for (const auto& name : query_.assumed) {
            for (const auto& path : projects_named(name, query_.folder, graph_)) {
                add(path, Cause::Assumed, {});
            }
        }
        for (const auto& path : reached_) {
            if (has_changes && !at(path).error.empty()) {
                add(path, Cause::NotEvaluated, at(path).error);
            }
        }
        spread([](const ProjectInputs&) { return true; });
        if (query_.keep_pinned) {
            add_pinned();
        }
        sort_out(is_excluded);
        return std::move(result_);
    }

private:
    [[nodiscard]] const ProjectInputs& at(const std::string& path) const {
        return graph_.projects().at(path);
    }

    [[nodiscard]] bool is_own_output(const std::string& path) const {
        return std::ranges::any_of(query_.not_changes, [&](const Path& own) {
            return path.ends_with(to_text(own.filename())) && weakly_canonical(own) == root_ / to_path(path);
        });
    }

    [[nodiscard]] std::vector<std::string> all_files() const {
        constexpr std::array<std::string_view, 1> skipped{".git"};
        auto files = git_ && query_.honour_gitignore ? listing_.files : list_files(root_, skipped);
        std::erase_if(files, [&](const std::string& path) { return is_own_output(path); });
        const auto start = to_text(root_ / "");
        for (auto& path : files) {
            path.insert(0, start);
        }
        return files;
    }

    /// The others are read too, though without MSBuild,
    /// to tell a change outside the list from one to no project.
    void load_projects(bool has_changes) {
        const auto listed =
            listed_projects(query_, discover_projects(files_, weakly_canonical(query_.folder)), graph_);
        listed_ = {listed.begin(), listed.end()};
        const auto effort = query_.evaluate_all ? Effort::MSBuildAlways : Effort::MSBuildInDoubt;
        reached_ = graph_.load(listed, has_changes ? effort : Effort::Outline);
        if (has_changes) {
            graph_.load(discover_projects(files_, root_), Effort::Outline);
        }
        for (const auto& path : reached_) {
            for (const auto& reference : at(path).references) {
                dependents_[reference].push_back(&at(path));
            }
        }
    }

    bool add(const std::string& path, Cause cause, std::string subject) {
        return found_.try_emplace(path, AffectedProject{to_path(path), cause, std::move(subject)}).second;
    }

    /// Breadth first, so that each reason is a step on a shortest way to a change.
    template <typename Predicate>
    void spread(Predicate is_reached) {
        std::deque<std::string> open;
        for (const auto& [path, project] : found_) {
            open.push_back(path);
        }
        for (; !open.empty(); open.pop_front()) {
            const auto subject = to_text(to_path(open.front()).lexically_proximate(root_));
            for (const auto* dependent : dependents_[open.front()]) {
                if (is_reached(*dependent) && add(dependent->file, Cause::Reference, subject)) {
                    open.push_back(dependent->file);
                }
            }
        }
    }

    void add_pinned() {
        const auto is_unseen = [&](const std::string& input) { return !is_below(input, to_text(root_)); };
        for (const auto& path : reached_) {
            const auto& project = at(path);
            const bool is_pinned = query_.pin_all_tests || project.always_runs ||
                                   std::ranges::any_of(project.declared_inputs, is_unseen);
            if (is_pinned && may_hold_tests(project)) {
                add(path, Cause::Pinned, {});
            }
        }
        spread([](const ProjectInputs& project) { return project.is_traversal; });
    }

    /// A test framework also comes through project references.
    [[nodiscard]] bool may_hold_tests(const ProjectInputs& project) const {
        if (project.test_role != TestRole::NoSign) {
            return project.test_role != TestRole::Never;
        }
        std::set<std::string_view> seen;
        for (std::vector open{&project}; !open.empty();) {
            const auto* next = open.back();
            open.pop_back();
            if (next->has_test_framework || !next->error.empty()) {
                return true;
            }
            for (const auto& reference : next->references) {
                if (reached_.contains(reference) && seen.insert(reference).second) {
                    open.push_back(&at(reference));
                }
            }
        }
        return false;
    }

    /// Leaves the projects that the query can ask for, and moves changed ones that it cannot to `outside`.
    void keep_candidates() {
        std::erase_if(found_, [&](const auto& entry) {
            const auto& [path, project] = entry;
            if (!reached_.contains(path) && !at(path).is_traversal) {
                result_.outside.push_back(project);
            }
            return query_.projects.empty() ? !reached_.contains(path) || at(path).is_traversal
                                           : !listed_.contains(path);
        });
        if (query_.tests_only) {
            graph_.evaluate(found_where([&](const auto& path) {
                return at(path).test_role == TestRole::Unsure && at(path).error.empty();
            }));
            std::erase_if(found_, [&](const auto& entry) {
                return !at(entry.first).is_traversal && !may_hold_tests(at(entry.first));
            });
        }
    }

    template <typename Predicate>
    std::vector<std::string> found_where(Predicate is_wanted) const {
        std::vector<std::string> paths;
        for (const auto& [path, project] : found_) {
            if (is_wanted(path)) {
                paths.push_back(path);
            }
        }
        return paths;
    }

    void sort_out(const std::function<bool(const std::string&)>& is_excluded) {
        keep_candidates();
        const auto asked =
            found_where([&](const auto& path) { return !query_.properties.empty() && !is_excluded(path); });
        const auto facts = graph_.evaluate(asked, query_.properties);
        for (std::size_t i = 0; i < asked.size(); ++i) {
            const auto values = facts[i].pairs("property");
            found_.at(asked[i]).properties = {values.begin(), values.end()};
        }
        for (auto& [path, project] : found_) {
            project.is_listed = listed_.contains(path);
            (is_excluded(path) ? result_.excluded : result_.projects).push_back(std::move(project));
        }
        result_.root = root_;
        result_.project_count = query_.projects.empty() ? reached_.size() : listed_.size();
        for (const auto& path : graph_.evaluated()) {
            result_.not_plain.emplace(to_path(path), at(path).doubt);
        }
        result_.cached_count = graph_.cached_count();
    }

    const AffectedQuery& query_;
    std::optional<Git> git_;
    Path root_;
    Listing listing_;
    std::vector<std::string> files_;
    ProjectGraph graph_;

    std::set<std::string> listed_;
    std::set<std::string> reached_;  ///< The listed projects and all that they reference.
    std::map<std::string, std::vector<const ProjectInputs*>> dependents_;
    std::map<std::string, AffectedProject> found_;
    Affected result_;
};

}  // namespace

Affected find_affected(const AffectedQuery& query) {
    return Search(query).run();
}

}  // namespace testtrace
