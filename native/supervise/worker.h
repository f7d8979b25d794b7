#pragma once

#include <memory>

#include "supervise/attempt.h"

namespace testtrace {

/// Runs the tests of a module in one process after another.
class Worker {
public:
    explicit Worker(Ledger& ledger) : ledger_(ledger) {}

    /// Has the runner list the tests. Returns false, with a problem in the ledger, if it cannot.
    bool discover();

    /// A Try. The process that listed the tests serves the first, if it can.
    Attempt attempt(const Entries& batch, Evidence evidence);

private:
    [[nodiscard]] bool is_everything(const Entries& batch) const;
    std::unique_ptr<Host> host_for(const Entries& batch, Evidence evidence);
    void prepare_next(Evidence evidence);

    Ledger& ledger_;
    std::unique_ptr<Host> spare_;  ///< It has run no test yet.
};

}  // namespace testtrace
