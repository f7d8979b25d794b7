// What an assembly means, in hashes. Three things are kept apart because they have different users: what
// executes, what the runtime obeys, and what only reflection sees.
#pragma once

#include <string>
#include <vector>

#include "image/assembly.h"
#include "support/hash.h"

namespace testtrace {

/// The hashes of methods and types are nearly all of a baseline, so they keep only their low bytes. One edit
/// in 280 million million then goes unseen.
inline constexpr std::size_t short_hash_size = 6;

struct MethodPrint {
    std::uint32_t key = 0;  ///< Within its type. The lowest bit is that of `is_called_unnamed`.
    Hash body = 0;          ///< Its full key, flags, code and native import.

    /// True of a virtual method, a type initializer and a default constructor, whose callers would not
    /// change if it were removed.
    [[nodiscard]] bool is_called_unnamed() const { return (key & 1) != 0; }
};

struct TypePrint {
    Hash key = 0;
    Hash shape = 0;        ///< Base type, interfaces, explicit overrides, layout, and the members of an enum.
    Hash description = 0;  ///< Its declarations, in order, with names, constants and attributes.
    Hash method_list = 0;  ///< Those of plain methods, which are apart because serializers ignore them.
    std::uint32_t methods = 0;
};

/// What belongs to no one type.
struct AssemblyPrint {
    Hash shape = 0;  ///< The entry point, and attributes that the runtime obeys.
    Hash attributes = 0;
    Hash references = 0;  ///< The assemblies that it names, and the types that it forwards.
    Hash resources = 0;
    Hash version = 0;  ///< Its numbers, which change with a release.
    Hash stamps = 0;   ///< All that a build stamps, which may change with each commit.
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
