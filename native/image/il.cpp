#include "image/il.h"

namespace testtrace {
namespace {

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
    const auto stack_size = cursor.u16();
    const auto size = cursor.u32();
    const Token locals(cursor.u32());
    MethodBody body{cursor.part(size), locals, (flags & 0x10) != 0, stack_size};
    if ((flags & 0x08) != 0) {
        cursor.skip((0U - size) % 4);
        while (read_clauses(cursor, body.clauses)) {
        }
    }
    return body;
}

}  // namespace testtrace
