// A history in words and bars. `runs` are in order of time.
#pragma once

#include <span>
#include <string>

#include "history/journal.h"

namespace testtrace {

/// A bar for each of the last `count` runs, the slowest tests, and the flaky ones.
std::string describe_statistics(std::span<const PastRun> runs, std::size_t count, bool colour);

/// The tests that the last run found broken, fixed or flaky, with the changes that reach them.
/// Empty if there are none.
std::string describe_turns(std::span<const PastRun> runs, bool colour);

}  // namespace testtrace
