// VSTest's filter language, which MSTest and NUnit also speak under Microsoft.Testing.Platform.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "runners/filter.h"
#include "select/selection.h"

namespace testtrace {

inline constexpr std::string_view vstest_filter_for_nothing = "FullyQualifiedName=TestTrace.NothingToRun";

/// Names the selected tests, without explicit ones. There is none if a selected test cannot be named with
/// certainty (NUnit renames its fixture, or cannot parse its name): then run the whole assembly.
std::optional<Filter> vstest_inclusion_filter(const TestAssembly& assembly);

/// Names the tests to leave out. Empty if there is none that it can name.
std::string vstest_exclusion_filter(std::span<const TestChoice> tests);

}  // namespace testtrace
