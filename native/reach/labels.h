#pragma once

#include <string>

#include "reach/graph.h"

namespace testtrace {

/// A node as a link in a chain that people read. Empty for one that only joins others.
std::string label_of(Program& program, const Node& node);

/// `Shop.Price.Net`
std::string name_of(MethodId method);

}  // namespace testtrace
