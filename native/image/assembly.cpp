#include "image/assembly.h"

#include <algorithm>
#include <utility>

#include "image/signature.h"
#include "support/file_bytes.h"

namespace testtrace {
namespace {

template <typename... Handles>
void require_sorted(const Metadata& metadata) {
    (metadata.require_sorted(Handles::table, Handles::owner_column), ...);
}

}  // namespace

std::unique_ptr<Assembly> Assembly::open(const Path& path) {
    auto file = read_file(path);
    const auto name = to_text(path);
    const Source source{name, file};
    if (!source.bytes.starts_with("MZ") || !PeFile(source).is_managed()) {
        return nullptr;
    }
    return std::make_unique<Assembly>(path, std::move(file));
}

Assembly::Assembly(const Path& path, std::string file)
    : path_(to_text(path)),
      file_(std::move(file)),
      source_{path_, file_},
      pe_(source_),
      metadata_(pe_.metadata()) {
    metadata_.check(definition().token());
    // A binary search in a table that is out of order would silently overlook rows.
    require_sorted<InterfaceImpl, Constant, CustomAttribute, FieldMarshal, ClassLayout, FieldLayout,
                   MethodSemantics, MethodImpl, ImplMap, FieldRva, GenericParam, GenericParamConstraint>(
        metadata_);
    index_types();
    index_nesting();
}

void Assembly::index_types() {
    types_.resize(metadata_.count(Table::TypeDef) + 1);
    method_owners_.resize(metadata_.count(Table::MethodDef) + 1);
    field_owners_.resize(metadata_.count(Table::Field) + 1);
    std::pair<Token, Kind> last_base;
    for (const auto one : all<TypeDef>(metadata_)) {
        auto& type = types_[one.row()];
        if (const auto base = one.extends(); base != last_base.first) {
            last_base = {base, kind_of_heirs(base)};
        }
        type.kind = last_base.second;
        for (const auto member : one.methods()) {
            method_owners_[member.row()] = one.row();
            type.initializer = member.is_type_initializer() ? member.row() : type.initializer;
        }
        for (const auto member : one.fields()) {
            field_owners_[member.row()] = one.row();
        }
    }
    for (const Row row : metadata_.rows(Table::PropertyMap)) {
        const Token map(Table::PropertyMap, row);
        links(metadata_.reference(map, 0)).properties = metadata_.list(map, 1);
    }
    for (const Row row : metadata_.rows(Table::EventMap)) {
        const Token map(Table::EventMap, row);
        links(metadata_.reference(map, 0)).events = metadata_.list(map, 1);
    }
}

void Assembly::index_nesting() {
    for (const auto pair : all<NestedClass>(metadata_)) {
        metadata_.check(pair.enclosing());
        if (std::exchange(links(pair.nested()).enclosing, pair.enclosing().row()) != 0) {
            metadata_.fail("a type is nested in two others");
        }
    }
    nested_ = Lists<Row>(types_.size(), [&](auto add) {
        for (const Row row : metadata_.rows(Table::TypeDef)) {
            add(types_[row].enclosing, row);
        }
    });
    for (const auto& one : types_) {
        int depth = 0;
        for (Row outer = one.enclosing; outer != 0; outer = types_[outer].enclosing) {
            if (++depth > nesting_limit) {
                metadata_.fail("types are nested too deeply");
            }
        }
    }
}

Assembly::TypeLinks& Assembly::links(Token type) {
    metadata_.check(type);
    return types_[type.row()];
}

Assembly::Kind Assembly::kind_of_heirs(Token base) const {
    const auto name = type_name(base);
    return name == TypeName{"System", "Enum"}        ? Kind::Enum
           : name == TypeName{"System", "ValueType"} ? Kind::Struct
                                                     : Kind::Class;
}

Token Assembly::named_type(Token type) const {
    if (type.is(Table::TypeSpec)) {
        auto signature = TypeSpec(metadata_, type.row()).signature();
        type = Element{signature.u8()} == Element::GenericInstance ? read_type_token(signature.skip(1))
                                                                   : Token();
    }
    return type.is(Table::TypeDef) || type.is(Table::TypeRef) ? type : Token();
}

Token Assembly::declaring_type(Token member) const {
    if (member.is(Table::MemberRef)) {
        member = MemberRef(metadata_, member.row()).parent();
        if (!member.is(Table::MethodDef)) {  // A call with variable arguments names the method instead.
            return member;
        }
    }
    return {Table::TypeDef, owner(member)};
}

TypeName Assembly::type_name(Token type) const {
    // The two tables keep the name and the namespace in the same columns.
    const auto named = named_type(type);
    return named ? TypeName{metadata_.string(named, 2), metadata_.string(named, 1)} : TypeName{};
}

Token Assembly::outer_type(Token type) const {
    if (type.is(Table::TypeDef)) {
        return {Table::TypeDef, enclosing(type.row())};
    }
    const auto scope = TypeRef(metadata_, type.row()).scope();
    return scope.is(Table::TypeRef) ? scope : Token();
}

std::string Assembly::full_name(Token type) const {
    std::string name;
    append_name(name, named_type(type), 0);
    return name;
}

void Assembly::append_name(std::string& text, Token type, int depth) const {
    if (!type) {
        return;
    }
    if (depth >= nesting_limit) {
        metadata_.fail("types are nested too deeply");
    }
    if (const auto outer = outer_type(type)) {
        append_name(text, outer, depth + 1);
        text += '+';
    }
    const auto [name_space, simple] = type_name(type);
    if (!name_space.empty()) {
        text.append(name_space).push_back('.');
    }
    text += simple;
    if (text.size() > longest_name) {
        metadata_.fail("a name is too long");
    }
}

bool Assembly::has_attribute(Token owner, std::string_view name) const {
    return std::ranges::any_of(attributes(owner), [&](auto one) { return attribute_name(one).name == name; });
}

std::string_view Assembly::content(ManifestResource resource) const {
    auto data = pe_.resources().at(resource.offset());
    return data.take(data.u32());
}

}  // namespace testtrace
