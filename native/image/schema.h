// The metadata tables and their columns: ECMA-335 II.22, and the Portable PDB specification from 0x30 on.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace testtrace {

// clang-format off
enum class Table : std::uint8_t {
    Module, TypeRef, TypeDef, FieldPtr, Field, MethodPtr, MethodDef, ParamPtr, Param, InterfaceImpl, MemberRef,
    Constant, CustomAttribute, FieldMarshal, DeclSecurity, ClassLayout, FieldLayout, StandAloneSig, EventMap,
    EventPtr, Event, PropertyMap, PropertyPtr, Property, MethodSemantics, MethodImpl, ModuleRef, TypeSpec,
    ImplMap, FieldRva, EncLog, EncMap, Assembly, AssemblyProcessor, AssemblyOs, AssemblyRef,
    AssemblyRefProcessor, AssemblyRefOs, File, ExportedType, ManifestResource, NestedClass, GenericParam,
    MethodSpec, GenericParamConstraint,
    Document = 0x30, MethodDebugInformation, LocalScope, LocalVariable, LocalConstant, ImportScope,
    StateMachineMethod, CustomDebugInformation,
    Unused = 0x3F,      ///< Fills the gaps in a coded index.
    UserString = 0x70,  ///< Not a table: marks the operand of `ldstr`.
};
// clang-format on

inline constexpr std::size_t table_count = 64;
inline constexpr std::size_t most_columns = 9;

/// Rows count from 1, and 0 is none.
using Row = std::uint32_t;

/// A row of a table (II.22), which is what IL operands and coded indexes name.
class Token {
public:
    constexpr Token() = default;
    constexpr explicit Token(std::uint32_t value) : value_(value) {}
    constexpr Token(Table table, Row row) : value_(static_cast<std::uint32_t>(table) << 24 | row) {}

    [[nodiscard]] constexpr Table table() const { return static_cast<Table>(value_ >> 24); }
    [[nodiscard]] constexpr Row row() const { return value_ & last_row; }
    [[nodiscard]] constexpr std::uint32_t value() const { return value_; }
    [[nodiscard]] constexpr bool is(Table other) const { return table() == other && row() != 0; }
    constexpr explicit operator bool() const { return row() != 0; }
    constexpr bool operator==(const Token&) const = default;

    static constexpr Row last_row = 0xFFFFFF;

private:
    std::uint32_t value_ = 0;
};

struct Column {
    enum Kind : std::uint8_t { None, U16, U32, String, Guid, Blob, Index };

    Kind kind = None;
    std::span<const Table> targets;  ///< For an index: one table, or those of a coded index (II.24.2.6).
    unsigned tag_bits = 0;           ///< How many low bits of an index choose among them.
};

/// The columns of a table, followed by `None`. A table that no specification defines has none.
const std::array<Column, most_columns>& columns_of(Table table);

}  // namespace testtrace
