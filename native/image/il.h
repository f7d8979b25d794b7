// Method bodies (ECMA-335 II.25.4) and their instructions (partition III).
#pragma once

#include <vector>

#include "image/assembly.h"

namespace testtrace {

// clang-format off
/// The opcodes that the analysis tells apart. One of two bytes has 0xFE in its high byte.
enum class Op : std::uint16_t {
    Nop = 0x00, Ldarg0 = 0x02, Ldloc3 = 0x09, LdlocShort = 0x11, Ldnull = 0x14, LdcI4Minus1 = 0x15, LdcI4 = 0x20,
    Dup = 0x25, Call = 0x28, Callvirt = 0x6F, Ldstr = 0x72, Newobj = 0x73, Castclass = 0x74, Isinst = 0x75,
    Ldsfld = 0x7E, Ldsflda = 0x7F, Stsfld = 0x80, Newarr = 0x8D, StelemRef = 0xA2, Ldtoken = 0xD0,
    Ldftn = 0xFE06, Ldvirtftn = 0xFE07, Constrained = 0xFE16,
};
// clang-format on

struct Instruction {
    Op op = Op::Nop;
    Token token;               ///< The operand, if it is a token.
    std::string_view operand;  ///< Its bytes, whatever it is.
};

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
    std::vector<ExceptionClause> clauses;
};

/// The method must have IL.
MethodBody read_body(const Assembly& assembly, MethodDef method);

/// Throws Error for an unknown opcode.
Instruction read_instruction(Cursor& code);

}  // namespace testtrace
