#pragma once

#include <vector>

#include "image/assembly.h"

namespace testtrace {

struct Origin {
    Token generated;  ///< A lambda or a local function, or the type of a closure or a state machine.
    Row method;       ///< The user's method for which the compiler made it.
};

/// Generated names tell overloads apart only by ordinals, so this follows the IL instead.
std::vector<Origin> find_origins(const Assembly& assembly);

}  // namespace testtrace
