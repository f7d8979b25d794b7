// The runs of one repository under one filter, in `.testtrace/history/<hash of the filter>/`.
//
// The folder holds a journal for each run, numbered in the order in which they began, and a baseline of each
// module as it was last run. Comparing with that baseline tells which tests a run has reason to find changed.
#pragma once

#include <span>

#include "build/location.h"
#include "history/journal.h"

namespace testtrace {

struct LabelledBuild {
    std::string label;  ///< That of its module.
    BuildLocation location;
};

/// Covers every file in the output folders.
Hash hash_builds(std::span<const LabelledBuild> builds);

class History {
public:
    /// Creates nothing yet.
    History(Path root, std::string filter);

    /// The oldest first.
    [[nodiscard]] std::vector<PastRun> runs() const;
    /// The filters that have a history in this repository.
    [[nodiscard]] std::vector<std::string> filters() const;

    /// Starts the journal of a new run with what has changed, and removes the oldest records. Throws Error
    /// if the folder cannot be written.
    [[nodiscard]] Journal begin(Hash builds_hash, Hash arguments,
                                std::span<const LabelledBuild> builds) const;

    /// Both return the number of runs that they removed.
    std::size_t clear() const;
    std::size_t clear_all() const;

private:
    Path root_;
    std::string filter_;
    Path folder_;
};

}  // namespace testtrace
