#include "projects/graph.h"

#include "projects/facts_cache.h"
#include "support/parallel.h"
#include "support/text.h"

namespace testtrace {
namespace {

std::vector<std::string> project_files_among(std::span<const std::string> files) {
    std::vector<std::string> projects;
    std::ranges::copy_if(files, std::back_inserter(projects), [](const std::string& path) {
        return path.size() > 4 && lower_case(std::string_view(path).substr(path.size() - 4)) == "proj";
    });
    return projects;
}

}  // namespace

ProjectGraph::ProjectGraph(Path root, std::vector<std::string> files)
    : root_(std::move(root)), files_(std::move(files)), project_files_(project_files_among(files_)) {}

std::set<std::string> ProjectGraph::load(std::span<const std::string> roots, Effort effort) {
    // An evaluation may bring references to light, and those may need one of their own.
    for (;;) {
        auto closure = outline_closure(roots);
        std::vector<std::string> unsettled;
        std::ranges::copy_if(closure, std::back_inserter(unsettled), [&](const std::string& path) {
            const bool is_wanted = effort == Effort::MSBuildAlways ||
                                   (effort == Effort::MSBuildInDoubt && !projects_.at(path).doubt.empty());
            return is_wanted && !evaluated_.contains(path);
        });
        if (unsettled.empty()) {
            return closure;
        }
        evaluate(unsettled);
    }
}

std::set<std::string> ProjectGraph::outline_closure(std::span<const std::string> roots) {
    std::set<std::string> closure;
    for (std::vector<std::string> wave(roots.begin(), roots.end()); !wave.empty();) {
        std::erase_if(wave, [&](const auto& path) {
            return !build_files_.exists(path) || !closure.insert(path).second;
        });
        std::vector<ProjectInputs*> unread;
        for (const auto& path : wave) {
            if (const auto [entry, is_new] = projects_.try_emplace(path, ProjectInputs{.file = path});
                is_new) {
                unread.push_back(&entry->second);
            }
        }
        parallel_for(unread.size(), [&](std::size_t i) { *unread[i] = read(unread[i]->file, {}); });
        std::vector<std::string> next;
        for (const auto& path : wave) {
            std::ranges::copy(projects_.at(path).references, std::back_inserter(next));
        }
        wave = std::move(next);
    }
    return closure;
}

std::vector<Facts> ProjectGraph::evaluate(std::span<const std::string> projects,
                                          std::span<const std::string> properties) {
    if (projects.empty()) {
        return {};
    }
    FactsCache cache(files_, properties);
    std::vector<Facts> all(projects.size());
    std::vector<std::size_t> missed;
    std::vector<std::string> asked;
    for (std::size_t i = 0; i < projects.size(); ++i) {
        // The stamp of an entry covers what the outline alone shows, since that is all there is at a look-up.
        projects_.at(projects[i]) = read(projects[i], {});
        const bool is_first = evaluated_.insert(projects[i]).second;
        if (auto facts = cache.find(projects_.at(projects[i]))) {
            all[i] = std::move(*facts);
            cached_count_ += is_first ? 1 : 0;
        } else {
            missed.push_back(i);
            asked.push_back(projects[i]);
        }
    }
    auto answers = ask_msbuild(root_, asked, properties);
    for (std::size_t i = 0; i < answers.size(); ++i) {
        cache.store(projects_.at(asked[i]), answers[i]);
        all[missed[i]] = std::move(answers[i]);
    }
    parallel_for(projects.size(),
                 [&](std::size_t i) { projects_.at(projects[i]) = read(projects[i], all[i]); });
    return all;
}

ProjectInputs ProjectGraph::read(const std::string& project, const Facts& facts) {
    return read_inputs(read_outline(project, build_files_, facts.all("import")), facts, project_files_,
                       build_files_);
}

std::string ProjectGraph::spelled(const Path& project) {
    auto path = to_text(project);
    if (!is_below(path, to_text(root_))) {
        path = to_text(weakly_canonical(project));
    }
    const auto found = project_files_.find(path);
    return found.empty() || build_files_.exists(path) ? path : project_files_.at(found.front());
}

}  // namespace testtrace
