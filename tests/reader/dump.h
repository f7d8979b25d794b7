#pragma once

#include <string>

#include "support/files.h"

namespace testtrace {

/// Everything that the reader can tell about an assembly and its PDB, in the order in which Comparison.cs
/// expects it. A number takes four bytes, and other values have their length before them.
std::string dump_assembly(const Path& path);

}  // namespace testtrace
