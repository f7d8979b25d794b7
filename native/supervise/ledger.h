#pragma once

#include <mutex>

#include "supervise/module.h"

namespace testtrace {

struct OutOfRestarts {};

/// The workers of a run write to a module only through this, which also tells the observer.
class Ledger {
public:
    /// `lock` is shared by all who share the observer.
    Ledger(Module& module, Observer& observer, std::mutex& lock, std::size_t most_restarts)
        : module_(module), observer_(observer), lock_(lock), restarts_left_(most_restarts) {}

    [[nodiscard]] Module& module() const { return module_; }

    void list(std::vector<TestCase> cases);
    void start(const Entry& entry);
    void record(Entry& entry, Result result);
    /// For a test that was not asked for: a prerequisite, an explicit test, or one that was never listed.
    void record_unasked(const TestCase& test, Result result);
    void abandon(const Entry& entry);
    /// The runner has applied a filter that discovery ignores.
    void drop(Entry& entry);

    void note_pause(Seconds pause);
    void add_problem(Code code, const std::string& message);
    /// An error that the runner reports, which belongs to no test.
    void add_complaint(std::string_view text);
    void remark(const std::string& text);
    void tick();

    /// Throws OutOfRestarts unless the module may have one more process.
    void take_restart();

private:
    Module& module_;
    Observer& observer_;
    std::mutex& lock_;
    std::size_t restarts_left_;
};

}  // namespace testtrace
