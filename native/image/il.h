// Method bodies: ECMA-335 II.25.4.
#pragma once

#include <vector>

#include "image/assembly.h"
#include "image/instruction.h"

namespace testtrace {

struct ExceptionClause {
    std::uint32_t flags;
    std::uint32_t try_offset;
    std::uint32_t try_length;
    std::uint32_t handler_offset;
    std::uint32_t handler_length;
    std::uint32_t type_or_filter;

    /// The type that a `catch` names, or none for the other kinds.
    [[nodiscard]] Token caught() const { return flags == 0 ? Token(type_or_filter) : Token(); }
};

struct MethodBody {
    Cursor code;
    Token locals;
    bool zeroes_locals = false;
    std::uint16_t stack_size = 8;
    std::vector<ExceptionClause> clauses;
};

/// The method must have IL.
MethodBody read_body(const Assembly& assembly, MethodDef method);

}  // namespace testtrace
