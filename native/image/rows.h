// Typed handles to the rows that the analysis reads (ECMA-335 II.22), and their flags (II.23.1).
#pragma once

#include "image/metadata.h"

namespace testtrace {

/// A small handle into the bytes of a file. Cells are decoded on demand.
template <Table Kind>
class RowOf {
public:
    static constexpr Table table = Kind;

    RowOf(const Metadata& metadata, Row row) : metadata_(&metadata), row_(row) {}

    [[nodiscard]] Row row() const { return row_; }
    [[nodiscard]] Token token() const { return {Kind, row_}; }

protected:
    [[nodiscard]] const Metadata& metadata() const { return *metadata_; }
    [[nodiscard, gnu::always_inline]] std::uint32_t cell(std::size_t column) const {
        return metadata_->cell(token(), column);
    }
    [[nodiscard, gnu::always_inline]] bool has(std::size_t column, std::uint32_t bits) const {
        return (cell(column) & bits) != 0;
    }
    [[nodiscard, gnu::always_inline]] std::string_view text(std::size_t column) const {
        return metadata_->string(token(), column);
    }
    [[nodiscard]] Cursor blob(std::size_t column) const { return metadata_->blob(token(), column); }
    [[nodiscard, gnu::always_inline]] Token target(std::size_t column) const {
        return metadata_->reference(token(), column);
    }

private:
    const Metadata* metadata_;
    Row row_;
};

template <typename Handle>
auto handles(const Metadata& metadata, Rows rows) {
    return rows | std::views::transform([&metadata](Row row) { return Handle(metadata, row); });
}

/// Every row of a handle's table.
template <typename Handle>
auto all(const Metadata& metadata) {
    return handles<Handle>(metadata, metadata.rows(Handle::table));
}

/// The rows that belong to `owner`, in a table that is sorted by its `owner_column`.
template <typename Handle>
auto rows_of(const Metadata& metadata, Token owner) {
    return handles<Handle>(metadata, metadata.find(Handle::table, Handle::owner_column, owner));
}

struct TypeRef : RowOf<Table::TypeRef> {
    using RowOf::RowOf;
    [[nodiscard]] Token scope() const { return target(0); }
    [[nodiscard]] std::string_view name() const { return text(1); }
    [[nodiscard]] std::string_view name_space() const { return text(2); }
};

struct Field : RowOf<Table::Field> {
    using RowOf::RowOf;
    [[nodiscard]] std::uint32_t flags() const { return cell(0); }
    [[nodiscard]] std::string_view name() const { return text(1); }
    [[nodiscard]] Cursor signature() const { return blob(2); }
    [[nodiscard]] bool is_static() const { return has(0, 0x10); }
    [[nodiscard]] bool has_data() const { return has(0, 0x100); }
};

struct Param : RowOf<Table::Param> {
    using RowOf::RowOf;
    [[nodiscard]] std::uint32_t flags() const { return cell(0); }
    [[nodiscard]] std::uint32_t sequence() const { return cell(1); }
    [[nodiscard]] std::string_view name() const { return text(2); }
};

struct MethodDef : RowOf<Table::MethodDef> {
    using RowOf::RowOf;
    [[nodiscard]] std::uint32_t address() const { return cell(0); }
    [[nodiscard]] std::uint32_t implementation_flags() const { return cell(1); }
    [[nodiscard]] std::uint32_t flags() const { return cell(2); }
    [[nodiscard]] std::string_view name() const { return text(3); }
    [[nodiscard]] bool is_named(std::string_view name) const {
        return metadata().string_is(token(), 3, name);
    }
    [[nodiscard]] Cursor signature() const { return blob(4); }
    [[nodiscard]] auto params() const { return handles<Param>(metadata(), metadata().list(token(), 5)); }

    [[nodiscard]] bool has_il() const { return address() != 0 && !has(1, 0x3); }
    [[nodiscard]] bool is_public() const { return (flags() & 0x7) == 0x6; }
    [[nodiscard]] bool is_static() const { return has(2, 0x10); }
    [[nodiscard]] bool is_virtual() const { return has(2, 0x40); }
    [[nodiscard]] bool is_new_slot() const { return has(2, 0x100); }
    [[nodiscard]] bool is_abstract() const { return has(2, 0x400); }
    [[nodiscard]] bool has_special_name() const { return has(2, 0x800); }
    [[nodiscard]] bool is_native_import() const { return has(2, 0x2000); }
    [[nodiscard]] bool is_constructor() const { return has(2, 0x1000) && !is_static(); }
    [[nodiscard]] bool is_type_initializer() const { return has(2, 0x1000) && is_static(); }

    /// Of a property. An explicit implementation has the name of its interface in front.
    [[nodiscard]] bool is_accessor() const {
        auto own = name();
        own.remove_prefix(own.rfind('.') + 1);
        return own.starts_with("get_") || own.starts_with("set_");
    }
    /// Neither an accessor nor a constructor of either kind.
    [[nodiscard]] bool is_plain() const { return !has(2, 0x1000) && !is_accessor(); }
};

struct TypeDef : RowOf<Table::TypeDef> {
    using RowOf::RowOf;
    [[nodiscard]] std::uint32_t flags() const { return cell(0); }
    [[nodiscard]] std::string_view name() const { return text(1); }
    [[nodiscard]] std::string_view name_space() const { return text(2); }
    [[nodiscard]] Token extends() const { return target(3); }
    [[nodiscard]] auto fields() const { return handles<Field>(metadata(), metadata().list(token(), 4)); }
    [[nodiscard]] auto methods() const { return handles<MethodDef>(metadata(), metadata().list(token(), 5)); }

    [[nodiscard]] bool has_fixed_layout() const { return has(0, 0x18); }
    [[nodiscard]] bool is_interface() const { return has(0, 0x20); }
    [[nodiscard]] bool is_abstract() const { return has(0, 0x80); }
    [[nodiscard]] bool is_sealed() const { return has(0, 0x100); }
    [[nodiscard]] bool is_before_field_init() const { return has(0, 0x100000); }
};

struct InterfaceImpl : RowOf<Table::InterfaceImpl> {
    using RowOf::RowOf;
    static constexpr std::size_t owner_column = 0;
    [[nodiscard]] Token type() const { return target(1); }
};

struct MemberRef : RowOf<Table::MemberRef> {
    using RowOf::RowOf;
    [[nodiscard]] Token parent() const { return target(0); }
    [[nodiscard]] std::string_view name() const { return text(1); }
    [[nodiscard]] Cursor signature() const { return blob(2); }
    [[nodiscard]] bool is_field() const { return signature().peek() == 0x06; }
};

struct Constant : RowOf<Table::Constant> {
    using RowOf::RowOf;
    static constexpr std::size_t owner_column = 1;
    [[nodiscard]] std::uint32_t type() const { return cell(0); }
    [[nodiscard]] Cursor value() const { return blob(2); }
};

struct CustomAttribute : RowOf<Table::CustomAttribute> {
    using RowOf::RowOf;
    static constexpr std::size_t owner_column = 0;
    [[nodiscard]] Token owner() const { return target(0); }
    [[nodiscard]] Token constructor() const { return target(1); }
    [[nodiscard]] Cursor value() const { return blob(2); }
};

struct FieldMarshal : RowOf<Table::FieldMarshal> {
    using RowOf::RowOf;
    static constexpr std::size_t owner_column = 0;
    [[nodiscard]] Cursor native_type() const { return blob(1); }
};

struct ClassLayout : RowOf<Table::ClassLayout> {
    using RowOf::RowOf;
    static constexpr std::size_t owner_column = 2;
    [[nodiscard]] std::uint32_t packing() const { return cell(0); }
    [[nodiscard]] std::uint32_t size() const { return cell(1); }
};

struct FieldLayout : RowOf<Table::FieldLayout> {
    using RowOf::RowOf;
    static constexpr std::size_t owner_column = 1;
    [[nodiscard]] std::uint32_t offset() const { return cell(0); }
};

struct StandAloneSig : RowOf<Table::StandAloneSig> {
    using RowOf::RowOf;
    [[nodiscard]] Cursor signature() const { return blob(0); }
};

struct EventDef : RowOf<Table::Event> {
    using RowOf::RowOf;
    [[nodiscard]] std::string_view name() const { return text(1); }
    [[nodiscard]] Token type() const { return target(2); }
};

struct Property : RowOf<Table::Property> {
    using RowOf::RowOf;
    [[nodiscard]] std::string_view name() const { return text(1); }
    [[nodiscard]] Cursor signature() const { return blob(2); }
};

struct MethodSemantics : RowOf<Table::MethodSemantics> {
    using RowOf::RowOf;
    static constexpr std::size_t owner_column = 2;

    [[nodiscard]] Row method() const { return cell(1); }
};

struct MethodImpl : RowOf<Table::MethodImpl> {
    using RowOf::RowOf;
    static constexpr std::size_t owner_column = 0;
    [[nodiscard]] Token body() const { return target(1); }
    [[nodiscard]] Token declaration() const { return target(2); }
};

struct TypeSpec : RowOf<Table::TypeSpec> {
    using RowOf::RowOf;
    [[nodiscard]] Cursor signature() const { return blob(0); }
};

struct ImplMap : RowOf<Table::ImplMap> {
    using RowOf::RowOf;
    static constexpr std::size_t owner_column = 1;
    [[nodiscard]] std::uint32_t flags() const { return cell(0); }
    [[nodiscard]] std::string_view name() const { return text(2); }
    [[nodiscard]] std::string_view library() const { return metadata().string(target(3), 0); }
};

struct FieldRva : RowOf<Table::FieldRva> {
    using RowOf::RowOf;
    static constexpr std::size_t owner_column = 1;
    [[nodiscard]] std::uint32_t address() const { return cell(0); }
};

struct AssemblyDef : RowOf<Table::Assembly> {
    using RowOf::RowOf;
    [[nodiscard]] std::array<std::uint32_t, 4> version() const {
        return {cell(1), cell(2), cell(3), cell(4)};
    }
    [[nodiscard]] Cursor public_key() const { return blob(6); }
    [[nodiscard]] std::string_view name() const { return text(7); }
    [[nodiscard]] std::string_view culture() const { return text(8); }
};

struct AssemblyRef : RowOf<Table::AssemblyRef> {
    using RowOf::RowOf;
    [[nodiscard]] std::string_view name() const { return text(6); }
};

struct ExportedType : RowOf<Table::ExportedType> {
    using RowOf::RowOf;
    [[nodiscard]] std::string_view name() const { return text(2); }
    [[nodiscard]] std::string_view name_space() const { return text(3); }
    [[nodiscard]] Token implementation() const { return target(4); }
};

struct ManifestResource : RowOf<Table::ManifestResource> {
    using RowOf::RowOf;
    [[nodiscard]] std::uint32_t offset() const { return cell(0); }
    [[nodiscard]] std::string_view name() const { return text(2); }
    [[nodiscard]] bool is_embedded() const { return !target(3); }
};

struct NestedClass : RowOf<Table::NestedClass> {
    using RowOf::RowOf;
    [[nodiscard]] Token nested() const { return target(0); }
    [[nodiscard]] Token enclosing() const { return target(1); }
};

struct GenericParam : RowOf<Table::GenericParam> {
    using RowOf::RowOf;
    static constexpr std::size_t owner_column = 2;
    [[nodiscard]] std::uint32_t flags() const { return cell(1); }
    [[nodiscard]] std::string_view name() const { return text(3); }
    [[nodiscard]] bool has_default_constructor() const { return has(1, 0x10); }
};

struct MethodSpec : RowOf<Table::MethodSpec> {
    using RowOf::RowOf;
    [[nodiscard]] Token method() const { return target(0); }
    [[nodiscard]] Cursor arguments() const { return blob(1); }
};

struct GenericParamConstraint : RowOf<Table::GenericParamConstraint> {
    using RowOf::RowOf;
    static constexpr std::size_t owner_column = 0;
    [[nodiscard]] Token type() const { return target(1); }
};

}  // namespace testtrace
