// NUnit's own selection language. Unlike VSTest's, it takes the names that metadata holds, so it is exact for
// generic, parameterised and renamed fixtures, for renamed cases and for F# names.
#pragma once

#include <span>
#include <string>

#include "select/selection.h"

namespace testtrace {

/// Names the NUnit tests to leave out. Empty if there is none.
std::string nunit_exclusion(std::span<const TestChoice> tests);

/// Names tests by NUnit's own full names, with their arguments.
std::string nunit_inclusion(std::span<const std::string> full_names);

}  // namespace testtrace
