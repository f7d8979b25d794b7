// A selection in words.
#pragma once

#include <string>
#include <string_view>

#include "select/selection.h"

namespace testtrace {

/// The changes, each selected test with its chain, and the widenings. `colour` adds ANSI styles.
std::string explain_selection(const Selection& selection, bool colour);

/// Why each test that `name` stands for runs or does not. `name` is a full name or its last parts, and may
/// have wildcards. Empty if it stands for none.
std::string explain_tests(const Selection& selection, std::string_view name, bool colour);

/// `text` with a `?` for each control character, so that a name cannot steer a terminal or forge a line.
std::string printable(std::string_view text);

}  // namespace testtrace
