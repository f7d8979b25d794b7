// From the evidence that a process left, to the tests that are worth a try alone.
#pragma once

#include "supervise/attempt.h"

namespace testtrace {

std::vector<const TestCase*> cases_of(const Entries& entries);

/// Adds to the suspects of an attempt that has a fate, and tells whether it failed in set-up.
void name_suspects(Attempt& attempt, const Host& host, const Entries& batch, const Module& module);

/// The stacks of the threads that are in the class of one of `batch`. A test that waits in `await` has none.
std::string stack_of_hang(const std::vector<std::vector<std::string>>& threads, const Entries& batch);

}  // namespace testtrace
