// Dividing a selection among machines that do not talk to each other.
#pragma once

#include "select/selection.h"

namespace testtrace {

struct Shard {
    /// From `2/8`. Throws UsageError, which names `option`.
    Shard(std::string_view option, std::string_view text);

    std::size_t number = 0;  ///< From 1.
    std::size_t count = 0;
};

/// Leaves selected only the tests of this shard. It leaves the selection alone where it cannot know what the
/// other shards run: some tests cannot be listed, or they may have a baseline that this one lacks.
void keep_shard(Selection& selection, Shard shard);

/// What the selected tests, or else the others, took when they were recorded.
/// One that was not counts as an average one.
double expected_seconds(const TestAssembly& assembly, bool selected);

}  // namespace testtrace
