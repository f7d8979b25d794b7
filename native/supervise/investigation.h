// Seeing a set of tests through, whatever some of them do to their process.
//
// All run together. When the process hangs or dies, its suspects run in new ones: first the likeliest alone,
// then ever larger groups, and a group that fails is split in the same way. Only a test that brings down a
// process of its own is blamed. Then the tests that have no result yet run together again.
#pragma once

#include "supervise/attempt.h"

namespace testtrace {

/// Leaves each of `tests` with a result, and a problem in the ledger for each failure that none explains.
void see_through(Entries tests, Ledger& ledger, const Try& run);

}  // namespace testtrace
