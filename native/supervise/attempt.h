// One process's try at some tests, under the clock.
#pragma once

#include <functional>

#include "supervise/host.h"
#include "supervise/ledger.h"

namespace testtrace {

struct Attempt {
    /// How the process hung or died, as the result for whichever test turns out to be the cause.
    std::optional<Result> fate;
    Entries unfinished;
    /// The likeliest first. They come from a stack trace, the trail or the clock, never from events alone.
    Entries suspects;
    Entries running;  ///< As far as the events tell, which after a crash is not far.
    Entries starved;  ///< Those that failed for want of memory, which another test may have taken.

    /// The trail shows that no test of the batch was ever called.
    bool failed_in_set_up = false;
    /// If so: a test outside the batch that was called, which must be a prerequisite.
    const Entry* prerequisite = nullptr;
};

/// Runs a batch in a new process.
using Try = std::function<Attempt(const Entries& batch, Evidence evidence)>;

/// Follows a host that has been asked to run `batch`, and records each result as it comes. `while_stuck` is
/// called again and again once more than half of a time limit is used up.
Attempt watch(Host& host, const Entries& batch, Ledger& ledger, const std::function<void()>& while_stuck);

}  // namespace testtrace
