// Which of the listed tests run, in what order, in which process, and for how long at most.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "select/selection.h"
#include "supervise/module.h"
#include "supervise/name_filter.h"

namespace testtrace {

/// What earlier runs tell about a module.
struct Experience {
    struct Test {
        Outcome last_outcome = Outcome::Passed;  ///< When it last ran.
        Seconds last_duration{};
        Seconds longest{};  ///< Of the runs in which it came to an end.
    };
    std::unordered_map<std::string, Test> tests;
    Seconds longest_pause{};
};

struct Wishes {
    NameFilter filter;
    std::vector<Outcome> last_outcomes;  ///< Unless it is empty, only tests that had one of these run.
    Seconds timeout{};                   ///< Zero for none.
};

Seconds pause_limit(Seconds timeout, const Experience& experience);

/// `choices` are the tests that the assembly's metadata shows. One that is not among them is planned.
void plan_tests(Module& module, const Wishes& wishes, std::span<const TestChoice> choices,
                const Experience& experience);

/// The planned tests that have no result yet, in at most `count` parts that should take equally long. In
/// each, those that failed last time come first, and then those nearest to a change.
std::vector<Entries> share_out(Module& module, std::size_t count);

/// Removes and returns the tests that failed last time, if the others take so long that an early answer is
/// worth a process. Most runners do not keep to the order in which they are given tests.
Entries take_urgent(Entries& tests);

}  // namespace testtrace
