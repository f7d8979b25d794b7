#include "image/il.h"

namespace testtrace {
namespace {

// An operand's size in bytes, or one of these.
constexpr std::uint8_t token = 0x10;
constexpr std::uint8_t jump_table = 0x20;
constexpr std::uint8_t invalid = 0x30;

struct OperandRun {
    unsigned first;
    unsigned last;
    std::uint8_t operand;
};

constexpr unsigned prefix = 0xFE;
constexpr unsigned second_page = 0x100;

/// III.1.2.1, by opcode. Those after the prefix start at `second_page`.
constexpr auto operands = [] {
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

/// II.25.4.5 and II.25.4.6. Returns whether another section follows.
bool read_clauses(Cursor& cursor, std::vector<ExceptionClause>& clauses) {
    const auto header = cursor.u32();
    const bool fat = (header & 0x40) != 0;
    const auto size = fat ? header >> 8 : (header >> 8) & 0xFF;
    // Some compilers leave the four bytes of the header out of the size, so only whole clauses count.
    for (auto count = size / (fat ? 24 : 12); count > 0; --count) {
        auto& c = cursor;
        clauses.push_back(fat ? ExceptionClause{c.u32(), c.u32(), c.u32(), c.u32(), c.u32(), c.u32()}
                              : ExceptionClause{c.u16(), c.u16(), c.u8(), c.u16(), c.u8(), c.u32()});
    }
    return (header & 0x80) != 0;
}

}  // namespace

MethodBody read_body(const Assembly& assembly, MethodDef method) {
    auto cursor = assembly.pe().at(method.address());
    constexpr unsigned tiny = 2;
    constexpr unsigned fat = 3;
    if ((cursor.peek() & 3U) == tiny) {
        return {cursor.part(cursor.u8() >> 2U)};
    }
    const unsigned flags = cursor.u16();
    if ((flags & 3) != fat || flags >> 12 != 3) {
        cursor.fail("a method has a malformed header");
    }
    const auto size = cursor.skip(2).u32();
    const Token locals(cursor.u32());
    MethodBody body{cursor.part(size), locals, (flags & 0x10) != 0};
    if ((flags & 0x08) != 0) {
        cursor.skip((0U - size) % 4);
        while (read_clauses(cursor, body.clauses)) {
        }
    }
    return body;
}

Instruction read_instruction(Cursor& code) {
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
        code.fail("unknown opcode " + std::to_string(op));
    } else {
        instruction.operand = code.take(operand);
    }
    return instruction;
}

}  // namespace testtrace
