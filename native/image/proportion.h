#pragma once

#include "image/assembly.h"

namespace testtrace {

/// Rows may share a signature, a value or a body, so a small file can stand for more than could ever be read.
/// Throws Error if what its rows refer to adds up to far more than the file holds.
void require_proportion(const Assembly& assembly);

}  // namespace testtrace
