#pragma once

#include "history/history.h"
#include "history/trends.h"

namespace testtrace {

/// One run's dealings with a history: what it learns from earlier runs, and what it leaves for later ones.
class Logbook {
public:
    /// Reads the history, and writes nothing yet.
    explicit Logbook(History history);

    [[nodiscard]] const Experience& experience(const Module& module) const;
    /// Whether any test has ever had a result.
    [[nodiscard]] bool is_blank() const { return runs_.empty(); }

    /// Starts a new record. Throws Error if that cannot be done, and the run may then go on without one.
    void begin(std::span<const LabelledBuild> builds, Hash arguments);
    /// Goes on with the record of the last run. Throws CodedError unless that was interrupted, and had the
    /// same builds and arguments.
    void resume(std::span<const LabelledBuild> builds, Hash arguments);
    /// Gives the tests the results that they had before the interruption.
    void restore(Module& module) const;

    void add(const Module& module, const Entry& entry);
    /// Returns the history up to and with this run. Throws Error if the record is not whole.
    std::span<const PastRun> end(std::span<const Module> modules, Seconds duration);

private:
    History history_;
    std::vector<PastRun> runs_;
    Trends trends_;
    std::optional<Journal> journal_;
    bool is_resumed_ = false;
};

}  // namespace testtrace
