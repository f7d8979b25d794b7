// Which body a virtual call runs on an instance of a given type: ECMA-335 II.10.3 and II.12.2.
//
// Slots are told apart by the method that a call names, and not by type arguments. That covers variance: a
// call through ISource<object> counts as one through ISource<string>.
#pragma once

#include "link/program.h"

namespace testtrace {

struct Dispatch {
    MethodId slot;  ///< None where it is declared outside own code, which may call it at any time.
    MethodId body;
};

/// For an own type. Implementations of static virtual methods are included.
std::vector<Dispatch> dispatch_table(Program& program, TypeId type);

/// Whether a method opens a new slot under a name that a base type may already have. Overrides further
/// down then leave the old slot, although none of them changes.
bool may_hide_slot(Program& program, MethodId method);

}  // namespace testtrace
