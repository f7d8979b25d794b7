// The path filters of Microsoft.Testing.Platform: `/assembly/namespace/class/method[property=value]`.
#pragma once

#include "runners/filter.h"
#include "select/selection.h"

namespace testtrace {

/// A `--treenode-filter` for TUnit that matches the selected tests and may match others: paths cannot be
/// joined by "or", so it is the cross product of their namespaces, classes and methods.
Filter tree_inclusion_filter(const TestAssembly& assembly);

}  // namespace testtrace
