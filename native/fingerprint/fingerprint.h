// What an assembly means, in hashes. Three things are kept apart because they have different users: what
// executes, what the runtime obeys, and what only reflection sees.
#pragma once

#include <string>
#include <vector>

#include "image/assembly.h"
#include "support/hash.h"

namespace testtrace {

struct MethodPrint {
    std::uint32_t key = 0;  ///< Within its type. The lowest bit is set for a virtual method.
    Hash body = 0;          ///< Its full key, flags, code and native import.

    [[nodiscard]] bool is_virtual() const { return (key & 1) != 0; }
};

struct TypePrint {
    Hash key = 0;
    Hash shape = 0;        ///< Base type, interfaces, explicit overrides, layout, and the members of an enum.
    Hash description = 0;  ///< Every declaration in it, in order, with names, constants and attributes.
    std::uint32_t methods = 0;
};

/// What belongs to no one type.
struct AssemblyPrint {
    Hash shape = 0;  ///< The entry point, and attributes that the runtime obeys.
    Hash attributes = 0;
    Hash references = 0;  ///< The assemblies that it names, and the types that it forwards.
    Hash resources = 0;
    Hash version = 0;
};

/// Types and methods are in the order of their rows.
struct Fingerprint {
    AssemblyPrint whole;
    std::vector<TypePrint> types;
    std::vector<MethodPrint> methods;

    /// A line for each type, followed by one for each of its methods. They serve to name what was removed.
    std::string names;
};

/// Throws Error for a malformed assembly.
Fingerprint fingerprint_of(const Assembly& assembly);

}  // namespace testtrace
