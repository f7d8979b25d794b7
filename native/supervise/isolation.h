// Finding the fewest tests that make a failure happen, by Zeller's delta debugging.
#pragma once

#include "supervise/attempt.h"

namespace testtrace {

struct Culprit {
    const Entry* victim = nullptr;  ///< The test that shows the failure. Null if the process alone does.
    Result failure;
    /// The tests that must run in the same process for it to happen. None if it happens alone.
    Entries accomplices;
    bool is_repeatable = true;  ///< If not, it happened once, and `accomplices` says nothing.
};

/// Runs `tests`, and narrows each failure down. If the restarts run out, a problem in the ledger says so.
std::vector<Culprit> isolate(Entries tests, Ledger& ledger, const Try& run);

}  // namespace testtrace
