// What a series of runs says about each test.
#pragma once

#include <set>
#include <span>

#include "history/journal.h"
#include "supervise/plan.h"

namespace testtrace {

/// A test went from passing to not passing, or back.
struct Turn {
    std::string module;
    std::string test;
    Outcome before{};
    Outcome after{};
    /// The changes between the two runs that the test can reach. With none, the test is flaky.
    std::set<std::string> changes;
    std::size_t run = 0;  ///< The index of the later run.

    [[nodiscard]] bool is_flaky() const { return changes.empty(); }
};

struct Trends {
    std::map<std::string, Experience, std::less<>> modules;
    std::vector<Turn> turns;  ///< By run, module and name.
};

/// `runs` are in order of time.
Trends trends_of(std::span<const PastRun> runs);

}  // namespace testtrace
