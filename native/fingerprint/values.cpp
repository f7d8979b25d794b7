#include "fingerprint/values.h"

#include <utility>

#include "build/stamps.h"
#include "image/attribute_value.h"
#include "image/il.h"
#include "image/literal.h"
#include "support/text.h"

namespace testtrace {
namespace {

constexpr std::array<std::string_view, 3> source_extensions{".cs", ".fs", ".vb"};

bool is_source_file(std::string_view path) {
    return std::ranges::any_of(source_extensions, [&](auto one) { return path.ends_with(one); });
}

}  // namespace

Values::Values(Keys& keys) : keys_(&keys), assembly_(&keys.assembly()), anchor_(assembly_->pe().pdb_path()) {
    if (anchor_.find_first_of("/\\") == std::string_view::npos) {
        anchor_ = assembly_->path();
    }
}

Hash Values::body(MethodDef method) {
    const auto body = read_body(*assembly_, method);
    // The code is copied with each token replaced by a hash of what it names, and hashed in one go.
    // An instruction with a token has at least five bytes, and grows by four.
    scratch_.resize(std::max(scratch_.size(), 2 * body.code.rest().size()));
    char* end = scratch_.data();
    auto uncopied = body.code.rest();
    each_token(body.code, [&](const Instruction& one, const Cursor& /*from*/) {
        const auto before = static_cast<std::size_t>(one.operand.data() - uncopied.data());
        end = std::copy_n(uncopied.begin(), before, end);
        end = std::ranges::copy(std::bit_cast<std::array<char, sizeof(Hash)>>(operand(one.token)), end).out;
        uncopied.remove_prefix(before + one.operand.size());
    });
    Hash hash = hash_of({scratch_.data(), std::copy(uncopied.begin(), uncopied.end(), end)});
    if (body.locals) {
        hash = hash_all(hash, operand(body.locals), body.zeroes_locals);
    }
    for (const auto& clause : body.clauses) {
        hash = hash_all(hash, clause.flags, clause.try_offset, clause.try_length, clause.handler_offset,
                        clause.handler_length,
                        clause.caught() ? operand(clause.caught()) : clause.type_or_filter);
    }
    return hash;
}

Hash Values::operand(Token token) {
    if (token.table() == Table::UserString) {
        return literal(token);
    }
    assembly_->metadata().check(token);
    auto& known = operands_.at(static_cast<std::size_t>(token.table()));
    if (known.empty()) {
        known.resize(assembly_->metadata().count(token.table()) + 1);
    }
    auto& hash = known[token.row()];
    return hash != 0 ? hash : hash = resolve(token);
}

Hash Values::resolve(Token token) {
    const auto& metadata = assembly_->metadata();
    switch (token.table()) {
    case Table::MethodDef:
        return keys_->member(token);
    case Table::Field:
        return combine(keys_->member(token), field_data({metadata, token.row()}));
    case Table::MemberRef:
        return combine(keys_->member(token), defining_assembly(assembly_->declaring_type(token)));
    case Table::MethodSpec: {
        const MethodSpec instance(metadata, token.row());
        return combine(operand(instance.method()), keys_->signature(instance.arguments()));
    }
    case Table::StandAloneSig:
        return keys_->signature(StandAloneSig(metadata, token.row()).signature());
    default:
        return combine(keys_->type(token), defining_assembly(token));
    }
}

Hash Values::defining_assembly(Token type) const {
    const auto named = assembly_->named_type(type);
    const auto scope =
        named.is(Table::TypeRef) ? TypeRef(assembly_->metadata(), named.row()).scope() : Token();
    return scope.is(Table::AssemblyRef) ? hash_of(AssemblyRef(assembly_->metadata(), scope.row()).name()) : 0;
}

Hash Values::literal(Token token) {
    const Literal text(*assembly_, token);
    // This is how a [CallerFilePath] argument looks.
    if (std::ranges::any_of(source_extensions, [&](auto one) { return text.ends_with(one); })) {
        if (const auto relative = relative_to(anchor_, text.utf8())) {
            return hash_of(*relative, 1);
        }
    }
    // A long constant may be loaded in many places.
    if (constexpr std::size_t long_text = 1024; text.bytes().size() > long_text) {
        auto& known = long_literals_[token.row()];
        return known != 0 ? known : known = hash_of(text.bytes());
    }
    return hash_of(text.bytes());
}

Hash Values::field_data(Field field) {
    if (!field.has_data()) {
        return 0;
    }
    const auto& metadata = assembly_->metadata();
    auto signature = field.signature();
    const Element element{signature.skip(1).u8()};
    std::size_t size = primitive_width(element);
    if (element == Element::ValueType) {
        for (const auto layout : rows_of<ClassLayout>(metadata, read_type_token(signature))) {
            size = layout.size();
        }
    }
    Hash hash = 0;
    for (const auto data : rows_of<FieldRva>(metadata, field.token())) {
        // Where the size is not written down, all that follows may belong to the field.
        auto bytes = assembly_->pe().at(data.address());
        hash = hash_of(size == 0 ? bytes.rest() : bytes.take(size));
    }
    return hash;
}

Hash Values::attribute(CustomAttribute attribute) {
    Hash hash = operand(attribute.constructor());
    const auto value = attribute.value().rest();
    if (std::ranges::none_of(value, [](char c) { return c == '/' || c == '\\' || c == '=' || c == '<'; })) {
        return hash_of(value, hash);
    }
    // These name a generated type, whose code has a fingerprint of its own.
    if (assembly_->attribute_name(attribute).name.ends_with("StateMachineAttribute")) {
        return hash;
    }
    const auto parts = decode_attribute(*assembly_, attribute);
    if (!parts) {
        return hash_of(value, hash);
    }
    bool after_source_path = false;
    for (const auto& part : *parts) {
        // Test attributes take [CallerFilePath] and [CallerLineNumber], which change when lines only move.
        if (std::exchange(after_source_path, false) && part.kind == AttributePart::Value &&
            part.member.empty()) {
            continue;
        }
        auto text = part.kind == AttributePart::Type ? without_versions(part.bytes) : std::string(part.bytes);
        if (const auto relative =
                part.kind == AttributePart::String ? relative_to(anchor_, text) : std::nullopt) {
            after_source_path = is_source_file(text);
            hash = combine(hash, 1);
            text = *relative;
        }
        hash = hash_all(hash, part.kind, part.member, text);
    }
    return hash;
}

}  // namespace testtrace
