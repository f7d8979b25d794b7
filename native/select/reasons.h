#pragma once

#include "frameworks/suite.h"
#include "select/change_set.h"
#include "select/select.h"

namespace testtrace {

/// Selects each of `choices` (one for each test of the suite) that can reach a change and is not selected
/// yet. Gives it a reason and a chain, and adds the steps and the widenings to `selection`.
void select_by_reach(Program& program, const Suite& suite, ChangeSet& changes, const SelectOptions& options,
                     std::span<TestChoice> choices, Selection& selection);

}  // namespace testtrace
