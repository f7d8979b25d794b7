// From the bodies in a source file to the methods that were compiled from them.
#pragma once

#include <span>
#include <vector>

#include "diff/source_edit.h"
#include "image/pdb.h"

namespace testtrace {

/// The rows of the methods in which `bodies` of `document` may have changed the IL, lambdas and state
/// machines among them. Throws Error for a changed body that left no trace in the assembly.
std::vector<Row> edited_methods(const Assembly& assembly, const Pdb& pdb, Row document,
                                std::span<const EditedBody> bodies);

}  // namespace testtrace
