// IL instructions: ECMA-335 partition III.
#pragma once

#include "image/schema.h"
#include "support/cursor.h"

namespace testtrace {

// clang-format off
/// The opcodes that the analysis tells apart. One of two bytes has 0xFE in its high byte.
enum class Op : std::uint16_t {
    Nop = 0x00, Ldarg0 = 0x02, Ldloc0 = 0x06, Ldloc3 = 0x09, Stloc0 = 0x0A, LdargShort = 0x0E, LdlocShort = 0x11,
    LdlocaShort = 0x12, StlocShort = 0x13, Ldnull = 0x14, LdcI4Minus1 = 0x15, LdcI4 = 0x20, LdcI8 = 0x21, Dup = 0x25,
    Call = 0x28, Calli = 0x29, Ret = 0x2A, BrShort = 0x2B, BrtrueShort = 0x2D, Br = 0x38, Switch = 0x45,
    StindRef = 0x51, Callvirt = 0x6F, Ldstr = 0x72, Newobj = 0x73, Castclass = 0x74, Isinst = 0x75, Throw = 0x7A,
    Ldfld = 0x7B, Ldflda = 0x7C, Stfld = 0x7D, Ldsfld = 0x7E, Ldsflda = 0x7F, Stsfld = 0x80, Stobj = 0x81, Box = 0x8C,
    Newarr = 0x8D, StelemI = 0x9B, StelemRef = 0xA2, Stelem = 0xA4, Ldtoken = 0xD0, Endfinally = 0xDC, Leave = 0xDD,
    LeaveShort = 0xDE, ConvU = 0xE0, LdindU1 = 0x47, LdindI = 0x4D, Ldftn = 0xFE06, Ldvirtftn = 0xFE07, Ldarg = 0xFE09,
    Ldloc = 0xFE0C, Ldloca = 0xFE0D, Stloc = 0xFE0E, Tail = 0xFE14, Constrained = 0xFE16, Rethrow = 0xFE1A,
};
// clang-format on

struct Instruction {
    Op op = Op::Nop;
    Token token;               ///< The operand, if it is a token.
    std::string_view operand;  ///< Its bytes, whatever it is.
};

namespace opcodes {

// An operand's size in bytes, or one of these.
inline constexpr std::uint8_t token = 0x10;
inline constexpr std::uint8_t jump_table = 0x20;
inline constexpr std::uint8_t invalid = 0x30;

struct OperandRun {
    unsigned first;
    unsigned last;
    std::uint8_t operand;
};

inline constexpr unsigned prefix = 0xFE;
inline constexpr unsigned second_page = 0x100;

/// III.1.2.1, by opcode. Those after the prefix start at `second_page`.
inline constexpr auto operands = [] {
    constexpr auto runs = std::to_array<OperandRun>({
        {0x00, 0x0D, 0},       {0x0E, 0x13, 1},          {0x14, 0x1E, 0},       {0x1F, 0x1F, 1},
        {0x20, 0x20, 4},       {0x21, 0x21, 8},          {0x22, 0x22, 4},       {0x23, 0x23, 8},
        {0x25, 0x26, 0},       {0x27, 0x29, token},      {0x2A, 0x2A, 0},       {0x2B, 0x37, 1},
        {0x38, 0x44, 4},       {0x45, 0x45, jump_table}, {0x46, 0x6E, 0},       {0x6F, 0x75, token},
        {0x76, 0x76, 0},       {0x79, 0x79, token},      {0x7A, 0x7A, 0},       {0x7B, 0x81, token},
        {0x82, 0x8B, 0},       {0x8C, 0x8D, token},      {0x8E, 0x8E, 0},       {0x8F, 0x8F, token},
        {0x90, 0xA2, 0},       {0xA3, 0xA5, token},      {0xB3, 0xBA, 0},       {0xC2, 0xC2, token},
        {0xC3, 0xC3, 0},       {0xC6, 0xC6, token},      {0xD0, 0xD0, token},   {0xD1, 0xDC, 0},
        {0xDD, 0xDD, 4},       {0xDE, 0xDE, 1},          {0xDF, 0xE0, 0},       {0x100, 0x105, 0},
        {0x106, 0x107, token}, {0x109, 0x10E, 2},        {0x10F, 0x10F, 0},     {0x111, 0x111, 0},
        {0x112, 0x112, 1},     {0x113, 0x114, 0},        {0x115, 0x116, token}, {0x117, 0x118, 0},
        {0x119, 0x119, 1},     {0x11A, 0x11A, 0},        {0x11C, 0x11C, token}, {0x11D, 0x11E, 0},
    });
    std::array<std::uint8_t, std::size_t{2} * second_page> all{};
    all.fill(invalid);
    for (const auto& run : runs) {
        for (auto op = run.first; op <= run.last; ++op) {
            all.at(op) = run.operand;
        }
    }
    return all;
}();

/// The size of each instruction that has one byte of opcode and a plain operand, and 0 for all others.
inline constexpr auto plain_sizes = [] {
    std::array<std::uint8_t, second_page> all{};
    for (std::size_t op = 0; op < all.size(); ++op) {
        all.at(op) = operands.at(op) < token ? static_cast<std::uint8_t>(1 + operands.at(op)) : 0;
    }
    return all;
}();

}  // namespace opcodes

/// Throws Error for an unknown opcode.
[[gnu::always_inline]] inline Instruction read_instruction(Cursor& code) {
    using namespace opcodes;  // NOLINT(google-build-using-namespace)
    unsigned op = code.u8();
    auto operand = operands[op];
    if (op == prefix) {
        const unsigned second = code.u8();
        operand = operands[second_page + second];
        op = prefix << 8 | second;
    }
    Instruction instruction{static_cast<Op>(op)};
    if (operand == token) {
        instruction.token = Token(Cursor(code).u32());
        instruction.operand = code.take(4);
    } else if (operand == jump_table) {
        instruction.operand = code.take(4 + std::size_t{4} * Cursor(code).u32());
    } else if (operand == invalid) {
        code.fail("an instruction has an unknown opcode");
    } else {
        instruction.operand = code.take(operand);
    }
    return instruction;
}

/// Calls `visit(instruction, from)` for each instruction with a token, where `from` starts with it.
/// This is the innermost loop of both fingerprints and reach, so it steps over the others without a
/// branch for each kind.
template <typename Visit>
void each_token(Cursor code, Visit visit) {
    while (!code.done()) {
        const auto bytes = code.rest();
        std::size_t plain = 0;
        for (std::size_t size = 1; size != 0 && plain < bytes.size(); plain += size) {
            size = opcodes::plain_sizes[static_cast<std::uint8_t>(bytes[plain])];
        }
        if (const auto from = code.skip(plain); !from.done()) {
            if (const auto instruction = read_instruction(code); instruction.token.value() != 0) {
                visit(instruction, from);
            }
        }
    }
}

}  // namespace testtrace
