#include "dump.h"

#include <algorithm>
#include <functional>

#include "image/attribute_value.h"
#include "image/il.h"
#include "image/pdb.h"
#include "image/signature.h"

namespace testtrace {
namespace {

class Output {
public:
    template <typename... Values>
    void operator()(const Values&... values) {
        (add(values), ...);
    }

    /// The number of rows, and then what `describe` writes for each.
    template <typename Handles, typename Describe>
    void each(const Handles& rows, const Describe& describe) {
        add(static_cast<std::size_t>(std::ranges::distance(rows)));
        for (const auto& row : rows) {
            describe(row);
        }
    }

    [[nodiscard]] const std::string& bytes() const { return bytes_; }

private:
    void add(std::size_t number) {
        const auto narrow = std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(number));
        bytes_.append(narrow.data(), narrow.size());
    }
    void add(Token token) { add(token ? token.value() : 0); }
    void add(Rows rows) { (*this)(rows.size(), rows.empty() ? 0 : rows.front()); }
    void add(const Cursor& blob) { add(blob.rest()); }
    void add(std::string_view text) {
        add(text.size());
        bytes_ += text;
    }

    std::string bytes_;
};

bool is_list(Table table, std::size_t column) {
    return (table == Table::TypeDef && column >= 4) || (table == Table::MethodDef && column == 5) ||
           (table == Table::LocalScope && (column == 2 || column == 3));
}

void dump_cell(Output& out, const Metadata& metadata, Token row, std::size_t column) {
    switch (columns_of(row.table()).at(column).kind) {
    case Column::None:
        return;
    case Column::String:
        return out(metadata.string(row, column));
    case Column::Guid:
        return out(metadata.guid(row, column));
    case Column::Blob:
        return out(metadata.blob(row, column));
    case Column::Index:
        if (!is_list(row.table(), column)) {
            return out(metadata.reference(row, column));
        }
        // The F# compiler starts the constants of a scope at row 0, to say that there are none.
        return out(metadata.cell(row, column) == 0 ? Rows() : metadata.list(row, column));
    default:
        return out(metadata.cell(row, column));
    }
}

/// The size of every table, and the cells of those that System.Reflection.Metadata shows row by row. It
/// shows the others through their owners.
void dump_tables(Output& out, const Metadata& metadata) {
    using enum Table;
    for (std::size_t table = 0; table <= static_cast<std::size_t>(CustomDebugInformation); ++table) {
        out(metadata.count(static_cast<Table>(table)));
    }
    for (const Table table : {Module,
                              TypeRef,
                              TypeDef,
                              Field,
                              MethodDef,
                              Param,
                              MemberRef,
                              Constant,
                              CustomAttribute,
                              DeclSecurity,
                              StandAloneSig,
                              Event,
                              Property,
                              MethodImpl,
                              ModuleRef,
                              TypeSpec,
                              Assembly,
                              AssemblyRef,
                              File,
                              ExportedType,
                              ManifestResource,
                              GenericParam,
                              MethodSpec,
                              GenericParamConstraint,
                              Document,
                              MethodDebugInformation,
                              LocalScope,
                              LocalVariable,
                              LocalConstant,
                              ImportScope,
                              CustomDebugInformation}) {
        for (const Row row : metadata.rows(table)) {
            for (std::size_t column = 0; column < most_columns; ++column) {
                dump_cell(out, metadata, {table, row}, column);
            }
        }
    }
}

/// The named types and the variables of a signature, and then a zero.
void dump_signature(Output& out, Cursor signature) {
    struct Visitor : TypeVisitor {
        Output* out;
        void named(Token type, bool /*argument*/) const { (*out)(type); }
        void variable(Element kind, std::uint32_t index) const {
            (*out)(static_cast<std::size_t>(kind), index);
        }
    } visitor{{}, &out};
    for (auto count = read_header(signature).types; count > 0; --count) {
        walk_type(signature, visitor);
    }
    out(0U);
}

void dump_body(Output& out, const Assembly& assembly, MethodDef method) {
    auto body = read_body(assembly, method);
    out(body.locals, body.zeroes_locals, body.code.rest().size());
    while (!body.code.done()) {
        const auto instruction = read_instruction(body.code);
        out(static_cast<std::size_t>(instruction.op), instruction.token.value(), instruction.operand);
        if (instruction.op == Op::Ldstr) {
            out(assembly.metadata().user_string(instruction.token));
        }
    }
    out.each(body.clauses, [&](const ExceptionClause& clause) {
        out(clause.flags, clause.try_offset, clause.try_length, clause.handler_offset, clause.handler_length,
            clause.caught(), clause.flags == 1 ? clause.type_or_filter : 0);
    });
}

/// Writes `read(row)` for the one row that `owner` has in a table, and `absent` if it has none.
template <typename Handle, typename Value, typename Read>
void dump_optional(Output& out, const Metadata& metadata, Token owner, Value absent, const Read& read) {
    const auto rows = rows_of<Handle>(metadata, owner);
    rows.empty() ? out(absent) : out(std::invoke(read, rows.front()));
}

void dump_members(Output& out, const Assembly& assembly) {
    const auto& metadata = assembly.metadata();
    constexpr std::string_view no_text;
    for (const auto field : all<Field>(metadata)) {
        out(assembly.owner(field.token()));
        dump_signature(out, field.signature());
        dump_optional<FieldMarshal>(out, metadata, field.token(), no_text, &FieldMarshal::native_type);
        dump_optional<FieldLayout>(out, metadata, field.token(), ~0U, &FieldLayout::offset);
        dump_optional<FieldRva>(out, metadata, field.token(), 0U, &FieldRva::address);
        dump_optional<Constant>(out, metadata, field.token(), 0U, &Constant::row);
    }
    for (const auto param : all<Param>(metadata)) {
        dump_optional<FieldMarshal>(out, metadata, param.token(), no_text, &FieldMarshal::native_type);
    }
    for (const auto method : all<MethodDef>(metadata)) {
        out(assembly.owner(method.token()), assembly.attributes(method.token()).size());
        dump_signature(out, method.signature());
        out.each(rows_of<ImplMap>(metadata, method.token()),
                 [&](ImplMap one) { out(one.flags(), one.name(), one.library()); });
        if (method.has_il()) {
            dump_body(out, assembly, method);
        }
    }
    for (const auto reference : all<MemberRef>(metadata)) {
        dump_signature(out, reference.signature());
    }
    for (const auto instance : all<MethodSpec>(metadata)) {
        dump_signature(out, instance.arguments());
    }
}

void dump_types(Output& out, const Assembly& assembly) {
    const auto& metadata = assembly.metadata();
    const auto dump_accessors = [&](auto owner) {
        std::vector<Row> methods;
        std::ranges::transform(rows_of<MethodSemantics>(metadata, owner.token()), std::back_inserter(methods),
                               &MethodSemantics::method);
        std::ranges::sort(methods);
        out(owner.token());
        out.each(methods, [&](Row method) { out(method); });
    };
    for (const auto type : all<TypeDef>(metadata)) {
        out(assembly.enclosing(type.row()), assembly.full_name(type.token()));
        dump_optional<ClassLayout>(out, metadata, type.token(), 0U, &ClassLayout::packing);
        dump_optional<ClassLayout>(out, metadata, type.token(), 0U, &ClassLayout::size);
        out.each(rows_of<InterfaceImpl>(metadata, type.token()), [&](InterfaceImpl one) { out(one.type()); });
        out.each(assembly.properties(type.row()), dump_accessors);
        out.each(assembly.events(type.row()), dump_accessors);
    }
}

void dump_attributes(Output& out, const Assembly& assembly) {
    for (const auto attribute : all<CustomAttribute>(assembly.metadata())) {
        const auto parts = decode_attribute(assembly, attribute);
        std::string values;
        std::string types;
        for (const auto& [kind, member, bytes] : parts.value_or(std::vector<AttributePart>())) {
            if (kind == AttributePart::Type) {
                types.append(bytes).append("\n");
            } else if (kind != AttributePart::Frame) {
                values.append(member)
                    .append(kind == AttributePart::String ? "'" : "=")
                    .append(bytes)
                    .append("\n");
            }
        }
        out(parts.has_value(), values, types);
    }
}

void dump_pdb(Output& out, const Pdb& pdb) {
    dump_tables(out, pdb.metadata());
    for (const Row document : pdb.documents()) {
        out(pdb.document_name(document), pdb.document_checksum(document));
    }
    for (const Row method : pdb.metadata().rows(Table::MethodDebugInformation)) {
        out(pdb.kickoff_of(method));
        out.each(pdb.sequence_points(method), [&](const SequencePoint& point) {
            out(point.offset, point.document, point.start.line, point.start.column, point.end.line,
                point.end.column);
        });
    }
}

}  // namespace

std::string dump_assembly(const Path& path) {
    Output out;
    const auto assembly = Assembly::open(path);
    if (!assembly) {
        return "";
    }
    out(assembly->pe().entry_point());
    dump_tables(out, assembly->metadata());
    dump_types(out, *assembly);
    dump_members(out, *assembly);
    dump_attributes(out, *assembly);
    for (const auto resource : all<ManifestResource>(assembly->metadata())) {
        out(resource.is_embedded() ? assembly->content(resource) : "");
    }
    const auto pdb = Pdb::open(*assembly);
    out(pdb != nullptr);
    if (pdb) {
        dump_pdb(out, *pdb);
    }
    return out.bytes();
}

}  // namespace testtrace
