// The path filters of Microsoft.Testing.Platform: `/assembly/namespace/class/method[property=value]`.
#pragma once

#include <string>
#include <string_view>

#include "runners/filter.h"
#include "select/selection.h"

namespace testtrace {

inline constexpr std::string_view tree_filter_for_nothing = "/*/TestTrace/NothingToRun/*";

/// A `--treenode-filter` for TUnit that matches the selected tests and may match others: paths cannot be
/// joined by "or", so it is the cross product of their namespaces, classes and methods.
Filter tree_inclusion_filter(const TestAssembly& assembly);

/// The filter that matches the tests of `filter`, except those of one assembly.
std::string without_assembly(std::string_view filter, std::string_view assembly);

}  // namespace testtrace
