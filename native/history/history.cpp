#include "history/history.h"

#include <fmt/format.h>

#include <ctime>

#include "build/output.h"
#include "select/select.h"
#include "select/store.h"
#include "support/parallel.h"

namespace testtrace {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_runs = 50;
constexpr std::size_t fewest_runs = 3;
constexpr std::uintmax_t most_bytes = 8 << 20;
constexpr std::size_t most_filters = 16;

std::vector<Path> entries_of(const Path& folder, std::string_view extension) {
    std::vector<Path> paths;
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(folder, absent)) {
        if (entry.path().extension() == extension) {
            paths.push_back(entry.path());
        }
    }
    std::ranges::sort(paths);
    return paths;
}

std::vector<Path> journals_in(const Path& folder) {
    return entries_of(folder, ".run");
}

/// A full disk still takes empty files, and each would push a real run out of the history.
Journal start_journal(const Path& file, const RunHeader& header) {
    {
        Journal journal(file);
        journal.begin(header);
        if (journal.is_whole()) {
            return journal;
        }
    }
    fs::remove(file);
    throw Error(to_text(file), "it could not be written");
}

/// Makes room for one more run.
void prune_runs(const std::vector<Path>& journals) {
    std::uintmax_t bytes = 0;
    std::size_t count = 1;
    for (auto file = journals.rbegin(); file != journals.rend(); ++file) {
        bytes += file_size(*file);
        ++count;
        if (count > fewest_runs && (count > most_runs || bytes > most_bytes)) {
            fs::remove(*file);
        }
    }
}

void prune_filters(const Path& histories) {
    auto folders = entries_of(histories, "");
    std::ranges::sort(folders, std::greater(), [](const Path& folder) { return last_write_time(folder); });
    for (; folders.size() > most_filters; folders.pop_back()) {
        remove_all(folders.back());
    }
}

ReachedChanges changes_in(const Selection& selection) {
    if (const auto& notice = selection.run_everything) {
        const bool is_unknown = notice->code < Code::RunnerChanged;
        return {{std::string(every_test),
                 {is_unknown ? "what changed is not known (" + notice->label() + ")" : notice->message}}};
    }
    ReachedChanges changes;
    for (const auto& assembly : selection.assemblies) {
        for (const auto& test : assembly.tests) {
            if (test.selected) {
                changes[test.name.full_name()] =
                    test.all_reasons.empty() ? std::vector{test.reason} : test.all_reasons;
            }
        }
    }
    return changes;
}

std::size_t remove_histories(const Path& histories, const std::vector<Path>& folders) {
    if (!exists(histories)) {
        return 0;
    }
    const FolderLock lock(histories);
    std::size_t count = 0;
    for (const auto& folder : folders) {
        count += journals_in(folder).size();
        remove_all(folder);
    }
    return count;
}

}  // namespace

Hash hash_builds(std::span<const LabelledBuild> builds) {
    // A sum, so that their order does not matter.
    Hash sum = 0;
    for (const auto& [label, location] : builds) {
        Hash hash = hash_of(label);
        for (const auto& file : read_output(location).files) {
            hash = hash_all(hash, file.path, file.hash);
        }
        sum += hash;
    }
    return sum;
}

History::History(Path root, std::string filter)
    : root_(std::move(root)),
      filter_(std::move(filter)),
      folder_(root_ / ".testtrace" / "history" / fmt::format("{:016x}", hash_of(filter_))) {}

std::vector<PastRun> History::runs() const {
    const auto journals = journals_in(folder_);
    std::vector<std::optional<PastRun>> read(journals.size());
    parallel_for(journals.size(), [&](std::size_t index) { read[index] = read_run(journals[index]); });
    std::vector<PastRun> runs;
    for (auto& run : read) {
        if (run) {
            runs.push_back(std::move(*run));
        }
    }
    return runs;
}

std::vector<std::string> History::filters() const {
    std::vector<std::string> filters;
    for (const auto& folder : entries_of(folder_.parent_path(), "")) {
        const auto journals = journals_in(folder);
        if (const auto run = journals.empty() ? std::nullopt : read_run(journals.back())) {
            filters.push_back(run->header.filter);
        }
    }
    return filters;
}

Journal History::begin(Hash builds_hash, Hash arguments, std::span<const LabelledBuild> builds) const {
    create_directories(local_store(root_) / "history");
    const FolderLock lock(folder_.parent_path());
    create_directories(folder_);
    const auto journals = journals_in(folder_);
    const auto last =
        journals.empty() ? 0 : std::strtoull(to_text(journals.back().stem()).c_str(), nullptr, 10);
    auto journal = start_journal(folder_ / fmt::format("{:08}.run", last + 1),
                                 {std::time(nullptr), builds_hash, arguments, filter_});

    // The journal comes first. After a kill between the two, a change is told twice rather than never.
    const auto baseline = folder_ / "builds.json";
    std::vector<Selection> selections(builds.size());
    parallel_for(builds.size(), [&](std::size_t index) {
        selections[index] =
            select_by_baseline(builds[index].location, baseline, {.chains = false, .all_reasons = true});
    });
    std::vector<BuildLocation> changed;
    for (std::size_t index = 0; index < builds.size(); ++index) {
        const auto& selection = selections[index];
        const auto changes = changes_in(selection);
        journal.add_changes(builds[index].label, changes);
        const auto code = selection.run_everything.value_or(Notice()).code;
        if (code == Code::BaselineDamaged) {
            fs::remove(baseline);
        }
        if (code != Code::BuildUnreadable && (!changes.empty() || !selection.changes.empty())) {
            changed.push_back(builds[index].location);
        }
    }
    if (!changed.empty() && journal.is_whole()) {
        take_snapshot(changed, baseline, SnapshotMode::Add);
    }
    prune_runs(journals);
    prune_filters(folder_.parent_path());
    return journal;
}

std::size_t History::clear() const {
    return remove_histories(folder_.parent_path(), {folder_});
}

std::size_t History::clear_all() const {
    return remove_histories(folder_.parent_path(), entries_of(folder_.parent_path(), ""));
}

}  // namespace testtrace
