#include "fingerprint/keys.h"

#include <unordered_map>

#include "fingerprint/generated_names.h"

namespace testtrace {
namespace {

/// Tells apart keys that coincide, by the order in which they come.
class Numbering {
public:
    Hash unique(Hash key) { return combine(key, seen_[key]++); }

private:
    std::unordered_map<Hash, std::uint32_t> seen_;
};

/// What tells a closure or an anonymous type from its like, once the ordinal is gone.
Hash distinguishing_names(const Assembly& assembly, TypeDef type) {
    Hash hash = 0;
    for (const auto parameter : rows_of<GenericParam>(assembly.metadata(), type.token())) {
        hash = hash_all(hash, parameter.name());
    }
    for (const auto method : type.methods()) {
        if (is_generated(method.name())) {
            return hash_all(hash, stable_name(method.name()));
        }
    }
    return type.fields().empty() ? hash : hash_all(hash, stable_name(type.fields().front().name()));
}

}  // namespace

/// Folds the parts of one type into a key. Each inner type becomes one number, so that putting an argument's
/// key in place of a variable gives the same result as writing the argument out.
struct Keys::Folder {
    Keys& keys;
    TypeArguments arguments;
    int depth;

    Hash fold(Cursor& cursor) {
        if (++depth > nesting_limit) {
            cursor.fail("a signature is nested too deeply");
        }
        const Hash key = fold_parts(cursor);
        --depth;
        return key;
    }

    Hash fold_many(Hash hash, std::uint32_t count, Cursor& cursor) {
        for (; count > 0; --count) {
            hash = combine(hash, fold(cursor));
        }
        return hash;
    }

    Hash fold_parts(Cursor& cursor) {
        const Hash tag = cursor.u8();
        switch (static_cast<Element>(tag)) {
        case Element::Class:
        case Element::ValueType:
            return keys.type_at_depth(read_type_token(cursor), arguments, depth);
        case Element::TypeVariable: {
            const auto index = read_compressed(cursor);
            return index < arguments.size() ? arguments[index] : combine(tag, index);
        }
        case Element::MethodVariable:
            return combine(tag, read_compressed(cursor));
        case Element::GenericInstance: {
            const Hash generic = fold(cursor);
            return fold_many(generic, read_compressed(cursor), cursor);
        }
        case Element::RequiredModifier:
        case Element::OptionalModifier:
            return fold_many(combine(tag, keys.type_at_depth(read_type_token(cursor), arguments, depth)), 1,
                             cursor);
        case Element::Pointer:
        case Element::ByRef:
        case Element::Vector:
        case Element::Sentinel:
        case Element::Pinned:
            return fold_many(tag, 1, cursor);
        case Element::FunctionPointer:
            return fold_signature(cursor);
        case Element::Array: {
            const Hash element = fold(cursor);
            return hash_of(read_array_shape(cursor), element);
        }
        default:
            return tag;
        }
    }

    Hash fold_signature(Cursor& cursor) {
        const auto header = read_header(cursor);
        return fold_many(Hash{header.type_parameters} << 8 | header.convention, header.types, cursor);
    }
};

Keys::Keys(const Assembly& assembly)
    : assembly_(&assembly),
      type_defs_(assembly.metadata().count(Table::TypeDef) + 1),
      public_names_(type_defs_.size()),
      type_refs_(assembly.metadata().count(Table::TypeRef) + 1) {
    std::vector<Row> outermost;
    for (const Row row : assembly.metadata().rows(Table::TypeDef)) {
        if (assembly.enclosing(row) == 0) {
            outermost.push_back(row);
        }
    }
    name_types(outermost, 0);
}

void Keys::name_types(std::span<const Row> siblings, Row outer) {
    Numbering numbering;
    for (const Row row : siblings) {
        const auto type = assembly_->type(row);
        const auto name = type.name();
        const auto stable = is_generated(name) ? stable_name(name) : std::string(name);
        public_names_[row] = key_of_name(public_names_[outer], {type.name_space(), name});
        auto& key = type_defs_[row] = key_of_name(type_defs_[outer], {type.name_space(), stable});
        if (stable != name) {
            key = numbering.unique(combine(key, distinguishing_names(*assembly_, type)));
        }
        name_types(assembly_->nested(row), row);
    }
}

Hash Keys::type(Token type, TypeArguments arguments) {
    return type_at_depth(type, arguments, 0);
}

Hash Keys::type_at_depth(Token type, TypeArguments arguments, int depth) {
    const auto& metadata = assembly_->metadata();
    metadata.check(type);
    if (type.is(Table::TypeDef)) {
        return type_defs_[type.row()];
    }
    if (type.is(Table::TypeSpec)) {
        auto cursor = TypeSpec(metadata, type.row()).signature();
        return Folder{*this, arguments, depth}.fold(cursor);
    }
    if (!type.is(Table::TypeRef) || depth > nesting_limit) {
        metadata.fail("a reference to a type is malformed");
    }
    auto& key = type_refs_[type.row()];
    if (key == 0) {
        const TypeRef reference(metadata, type.row());
        const auto scope = reference.scope();
        const Hash outer = scope.is(Table::TypeRef) ? type_at_depth(scope, {}, depth + 1) : 0;
        key = key_of_name(outer, {reference.name_space(), reference.name()});
    }
    return key;
}

Hash Keys::signature(Cursor signature, TypeArguments arguments) {
    return Folder{*this, arguments, 0}.fold_signature(signature);
}

std::vector<Hash> Keys::arguments_of(Token type, TypeArguments arguments) {
    std::vector<Hash> found;
    if (type.is(Table::TypeSpec) && assembly_->named_type(type)) {
        auto cursor = TypeSpec(assembly_->metadata(), type.row()).signature();
        read_type_token(cursor.skip(2));
        for (auto count = read_compressed(cursor); count > 0; --count) {
            found.push_back(Folder{*this, arguments, 0}.fold(cursor));
        }
    }
    return found;
}

Hash Keys::member(Token member) {
    const auto& metadata = assembly_->metadata();
    metadata.check(member);
    if (methods_.empty()) {
        methods_.resize(metadata.count(Table::MethodDef) + 1);
        fields_.resize(metadata.count(Table::Field) + 1);
        member_refs_.resize(metadata.count(Table::MemberRef) + 1);
    }
    if (member.is(Table::MemberRef)) {
        auto& key = member_refs_[member.row()];
        return key != 0 ? key : key = reference({metadata, member.row()});
    }
    const auto& key = (member.is(Table::Field) ? fields_ : methods_).at(member.row());
    if (key == 0) {
        name_members(assembly_->type(assembly_->owner(member)));
    }
    return key;
}

void Keys::name_members(TypeDef type) {
    Numbering numbering;
    const auto key_of = [&](auto member) {
        const auto name = member.name();
        const Hash typed = combine(type_defs_[type.row()], signature(member.signature()));
        if (!is_generated(name)) {
            return hash_of(name, typed);
        }
        // Numbering the caches would make every lambda that is added change those after it.
        const Hash key = hash_of(stable_name(name), typed);
        return is_cache_field(name) ? key : numbering.unique(key);
    };
    for (const auto method : type.methods()) {
        methods_[method.row()] = key_of(method);
    }
    for (const auto field : type.fields()) {
        fields_[field.row()] = key_of(field);
    }
}

Hash Keys::reference(MemberRef member) {
    const auto parent = member.parent();
    const auto name = member.name();
    const Hash owner = parent.is(Table::MethodDef)   ? this->member(parent)
                       : parent.is(Table::ModuleRef) ? hash_of(assembly_->metadata().string(parent, 0))
                                                     : type(parent);
    // A generated member of a generic type is named through a reference, even in its own assembly.
    if (const auto own = assembly_->named_type(parent); own.is(Table::TypeDef) && is_generated(name)) {
        const auto find = [&](auto members) {
            const auto found = std::ranges::find_if(members, [&](auto one) {
                return one.name() == name && one.signature().rest() == member.signature().rest();
            });
            return found == members.end() ? Token() : (*found).token();
        };
        const auto type = assembly_->type(own.row());
        if (const auto definition = member.is_field() ? find(type.fields()) : find(type.methods())) {
            return combine(owner, this->member(definition));
        }
    }
    return hash_of(name, combine(owner, signature(member.signature())));
}

}  // namespace testtrace
