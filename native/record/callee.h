// What a call does, as far as its name tells.
#pragma once

#include "image/listing.h"
#include "image/signature.h"
#include "link/program.h"

namespace testtrace {

struct Callee {
    /// `call` is a `call`, `callvirt` or `newobj` in `unit`.
    Callee(Program& program, Unit& unit, const Line& call);

    MethodId own;
    const Unit* home = nullptr;
    TypeName type;
    std::string_view name;
    bool has_this = false;
    std::uint32_t pops = 0;
    bool has_result = false;
    bool returns_task = false;

    /// It is in a package or in ASP.NET Core, and is no part of a test framework.
    [[nodiscard]] bool is_in_library() const;
    /// It is in the base library, and runs no own code but `Equals` and `GetHashCode`.
    [[nodiscard]] bool is_trivial() const;

    // Of a method outside own code.
    [[nodiscard]] bool stores() const;
    /// It may hand out what an earlier caller put there.
    [[nodiscard]] bool takes() const;
    /// It runs a factory the first time, and remembers the result.
    [[nodiscard]] bool remembers() const;
    /// Whether it may run a delegate once and keep the result for later callers.
    [[nodiscard]] bool may_keep_result_of_delegate() const;
};

/// Whether the methods by which a library calls implementations of this type are called anew for each use.
bool is_called_per_use(TypeName contract);
bool is_called_per_use(std::string_view method);

}  // namespace testtrace
