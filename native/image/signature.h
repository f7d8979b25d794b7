// Signatures: ECMA-335 II.23.2. One walker knows the grammar, and visitors give it a meaning.
#pragma once

#include "image/assembly.h"

namespace testtrace {

// clang-format off
/// II.23.1.16
enum class Element : std::uint8_t {
    Void = 0x01, Boolean, Char, I1, U1, I2, U2, I4, U4, I8, U8, R4, R8, String, Pointer, ByRef, ValueType, Class,
    TypeVariable, Array, GenericInstance, TypedByRef, IntPtr = 0x18, UIntPtr, FunctionPointer = 0x1B, Object,
    Vector, MethodVariable, RequiredModifier, OptionalModifier, Sentinel = 0x41, Pinned = 0x45,
};
// clang-format on

/// The size of a Boolean, a character or a number of fixed width, and 0 for anything else.
inline std::size_t primitive_width(Element element) {
    constexpr std::array<std::uint8_t, 14> widths{0, 0, 1, 2, 1, 1, 2, 2, 4, 4, 8, 8, 4, 8};
    return element <= Element::R8 ? widths.at(static_cast<std::size_t>(element)) : 0;
}

/// A TypeDef, TypeRef or TypeSpec inside a signature (II.23.2.8).
inline Token read_type_token(Cursor& cursor) {
    constexpr std::array tables{Table::TypeDef, Table::TypeRef, Table::TypeSpec, Table::Unused};
    const auto value = read_compressed(cursor);
    return {tables[value & 3], (value >> 2) & Token::last_row};
}

/// What precedes the types in the signature of a method, property, field, local list or instantiation.
struct SignatureHeader {
    std::uint8_t convention = 0;
    std::uint32_t type_parameters = 0;
    std::uint32_t types = 0;  ///< How many follow. For a method or a property the first is the result.

    [[nodiscard]] std::uint32_t parameters() const { return types - 1; }
    [[nodiscard]] bool has_this() const { return (convention & 0x20) != 0; }
};

inline SignatureHeader read_header(Cursor& cursor) {
    constexpr int field = 0x06;
    constexpr int locals = 0x07;
    constexpr int instantiation = 0x0A;
    constexpr int generic = 0x10;
    SignatureHeader header{cursor.u8()};
    const int kind = header.convention & 0x0F;
    header.type_parameters = (header.convention & generic) != 0 ? read_compressed(cursor) : 0;
    header.types = kind == field ? 0 : read_compressed(cursor);
    header.types += kind == locals || kind == instantiation ? 0 : 1;
    return header;
}

/// Takes the rank, the list of sizes and the list of lower bounds of an array (II.23.2.13).
inline std::string_view read_array_shape(Cursor& cursor) {
    const auto start = cursor.rest();
    read_compressed(cursor);
    for (int list = 0; list < 2; ++list) {
        for (auto count = read_compressed(cursor); count > 0; --count) {
            read_compressed(cursor);
        }
    }
    return start.substr(0, start.size() - cursor.rest().size());
}

/// Receives the parts of a type in prefix order. Derive from it and hide what is of interest.
struct TypeVisitor {
    /// Any part but a named type or a variable. `detail` is a count of inner types, where that varies.
    void element(Element /*kind*/, std::uint32_t /*detail*/) {}
    /// A class, a value type or a modifier. `argument` tells whether it lies within a type argument.
    void named(Token /*type*/, bool /*argument*/) {}
    void variable(Element /*kind*/, std::uint32_t /*index*/) {}
};

/// Reads one type (II.23.2.12) with its modifiers.
template <typename Visitor>
void walk_type(Cursor& cursor, Visitor& visitor, bool argument = false, int depth = 0) {
    if (depth > nesting_limit) {
        cursor.fail("a signature is nested too deeply");
    }
    const auto inner = [&](std::uint32_t count, bool within) {
        for (; count > 0; --count) {
            walk_type(cursor, visitor, within, depth + 1);
        }
    };
    switch (const Element kind{cursor.u8()}; kind) {
    case Element::ValueType:
    case Element::Class:
        return visitor.named(read_type_token(cursor), argument);
    case Element::TypeVariable:
    case Element::MethodVariable:
        return visitor.variable(kind, read_compressed(cursor));
    case Element::RequiredModifier:
    case Element::OptionalModifier:
        visitor.element(kind, 0);
        visitor.named(read_type_token(cursor), false);
        return inner(1, argument);
    case Element::Pointer:
    case Element::ByRef:
    case Element::Vector:
    case Element::Sentinel:
    case Element::Pinned:
        visitor.element(kind, 0);
        return inner(1, argument);
    case Element::GenericInstance: {
        const auto generic = read_type_token(cursor.skip(1));
        const auto count = read_compressed(cursor);
        visitor.element(kind, count);
        visitor.named(generic, argument);
        return inner(count, true);
    }
    case Element::FunctionPointer: {
        const auto header = read_header(cursor);
        visitor.element(kind, header.types);
        return inner(header.types, argument);
    }
    case Element::Array:
        visitor.element(kind, 0);
        inner(1, argument);
        read_array_shape(cursor);
        return;
    default:
        if ((kind < Element::Void || kind > Element::String) && kind != Element::TypedByRef &&
            kind != Element::IntPtr && kind != Element::UIntPtr && kind != Element::Object) {
            cursor.fail("a signature has an unknown element type");
        }
        return visitor.element(kind, 0);
    }
}

/// Those before a type, as before the `void` of an `init` accessor.
inline void skip_modifiers(Cursor& cursor) {
    while (Element{cursor.peek()} == Element::RequiredModifier ||
           Element{cursor.peek()} == Element::OptionalModifier) {
        read_type_token(cursor.skip(1));
    }
}

inline void skip_type(Cursor& cursor) {
    TypeVisitor nothing;
    walk_type(cursor, nothing);
}

/// Adapts a function that wants the named types alone.
template <typename Function>
struct NamedTypes : TypeVisitor {
    explicit NamedTypes(Function& function) : named(function) {}
    Function& named;
};

/// Calls `visit(token, argument)` for each named type in a signature of any kind but a TypeSpec's.
template <typename Function>
void each_named_type(Cursor signature, Function visit) {
    NamedTypes visitor(visit);
    for (auto count = read_header(signature).types; count > 0; --count) {
        walk_type(signature, visitor);
    }
}

/// The same for a TypeSpec. A TypeDef or a TypeRef is itself the one named type.
template <typename Function>
void each_named_type(const Assembly& assembly, Token type, Function visit) {
    if (type.is(Table::TypeSpec)) {
        NamedTypes visitor(visit);
        auto signature = TypeSpec(assembly.metadata(), type.row()).signature();
        walk_type(signature, visitor);
    } else if (type.is(Table::TypeDef) || type.is(Table::TypeRef)) {
        visit(type, false);
    }
}

/// A method's parameter types as a reader would write them: `(Int32, List<Order>)`.
std::string describe_parameters(const Assembly& assembly, Cursor signature);

}  // namespace testtrace
