#pragma once

#include "projects/inputs.h"

namespace testtrace {

/// Sets `test_role` and `has_test_framework`. Before a restore no package has announced itself, so this goes
/// by properties, by the names of packages and by the name of the project.
void read_test_role(Outline& outline, const Facts& facts, ProjectInputs& project);

}  // namespace testtrace
