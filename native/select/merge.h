#pragma once

#include <string>
#include <vector>

#include "select/selection.h"

namespace testtrace {

/// False where the reason for running everything is that some tests cannot be found.
bool lists_every_test(const Selection& selection);

/// Makes `selection` a full run.
void select_all(Selection& selection, const Notice& reason);

/// Joins the selections of several builds. The result says to run everything if all parts do, or if one has
/// tests that it cannot list. The reasons that it does not carry are added to `warnings`.
Selection merge(std::vector<Selection> parts, std::vector<std::string>& warnings);

}  // namespace testtrace
