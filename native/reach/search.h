// Which tests lead to a change, and how.
//
// The part of the graph that cannot lead to a change is cut away first. Then 64 tests are followed at once,
// as the bits of a word that flows along the edges; an edge with a condition lets through the bits that both
// of its sources have. Powers are held back until plain calls have run their course, so that a test gets a
// chain of calls as its reason wherever there is one, and the cost of each widening can be counted.
#pragma once

#include "reach/graph.h"
#include "support/bits.h"

namespace testtrace {

struct Finding {
    /// From the test's node to a changed one. Empty if the test leads to no change.
    std::vector<NodeId> chain;
    bool needs_power = false;
};

/// One finding for each of `tests`. Unless it is empty, `spared` has for each of `changed` the indexes
/// of the tests that it is known not to affect. They do not run a method that spares them, and so get
/// no further that way.
std::vector<Finding> search(const Graph& graph, std::span<const NodeId> tests,
                            std::span<const NodeId> changed, std::span<const Bits> spared = {});

}  // namespace testtrace
