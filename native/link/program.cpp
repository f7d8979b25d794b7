#include "link/program.h"

#include "build/stamps.h"

#include "support/text.h"

namespace testtrace {

Program::Program(const Output& output) : output_(&output) {
    for (const auto& assembly : output.own) {
        auto& unit = add_unit(assembly.image->name());
        unit.own = &assembly;
        unit.in_output = true;
        unit.image = assembly.image.get();
        unit.keys.emplace(*unit.image);
        own_.push_back(&unit);
    }
}

Unit& Program::add_unit(std::string_view name) {
    auto& unit = units_.emplace_back();
    unit.index = static_cast<std::uint32_t>(units_.size() - 1);
    unit.name = name;
    by_name_[lower_case(name)].push_back(&unit);
    return unit;
}

std::vector<Unit*> Program::known_units(std::string_view name) const {
    const auto found = by_name_.find(lower_case(name));
    return found == by_name_.end() ? std::vector<Unit*>() : found->second;
}

Unit& Program::unit_named(std::string_view name, const Unit& from) {
    // The application's folder comes first. A plugin's own folder serves what the application lacks.
    const auto folder = from.own == nullptr ? "" : folder_of(from.own->path);
    Unit* beside = nullptr;
    for (auto* unit : known_units(name)) {
        if (unit->own == nullptr || unit->own->is_top_level()) {
            return *unit;
        }
        beside = beside == nullptr || folder_of(unit->own->path) == folder ? unit : beside;
    }
    return beside != nullptr ? *beside : open_unit(name);
}

Unit& Program::open_unit(std::string_view name) {
    auto& unit = add_unit(name);
    const OutputFile* best = nullptr;
    for (const auto& file : output_->files) {
        const auto stem = stem_of(file.path);
        if ((file.role == Role::Package || file.role == Role::Runner) && stem.size() == name.size() &&
            lower_case(stem) == lower_case(name)) {
            unit.varies_by_platform = best != nullptr;
            best = best == nullptr || folder_of(file.path).empty() ? &file : best;
        }
    }
    if (best != nullptr) {
        unit.in_output = true;
        try {
            unit.opened_ = Assembly::open(output_->folder / to_path(best->path));
            if (unit.opened_) {
                unit.keys.emplace(*unit.opened_);
                unit.image = unit.opened_.get();
            }
        } catch (const Error&) {
            // A package that cannot be read is taken to do anything, like one that is not there.
            unit.opened_.reset();
        }
    }
    return unit;
}

/// A reference from another assembly keeps a generated name whole, unlike the type's own key.
void Program::index_types(Unit& in, Row outer, Hash outer_key) {
    for (const Row row : in.image->nested(outer)) {
        const auto type = in.image->type(row);
        const Hash key = key_of_name(outer_key, {stable_name_space(type), type.name()});
        in.types_by_key_.emplace(key, row);
        index_types(in, row, key);
    }
}

TypeId Program::find_type(Unit& first, Hash key, TypeName outermost) {
    auto* in = &first;
    // More steps than there are units would be a cycle of forwarders,
    // in which the runtime finds no type either.
    for (std::size_t step = 0; in->image != nullptr && step < units_.size(); ++step) {
        const auto& metadata = in->image->metadata();
        if (in->types_by_key_.empty()) {
            in->types_by_key_.reserve(metadata.count(Table::TypeDef));
            index_types(*in, 0, 0);
        }
        if (const auto found = in->types_by_key_.find(key); found != in->types_by_key_.end()) {
            return {in, found->second};
        }
        const auto exported = all<ExportedType>(metadata);
        const auto forwarded = std::ranges::find_if(exported, [&](ExportedType one) {
            return one.implementation().is(Table::AssemblyRef) &&
                   TypeName{one.name_space(), one.name()} == outermost;
        });
        if (forwarded == exported.end()) {
            break;
        }
        in = &referenced_unit(*in, (*forwarded).implementation());
    }
    return {in};
}

Row Program::find_method(TypeId owner, std::string_view name, Hash signature) {
    constexpr std::size_t most_to_search = 256;
    auto& keys = *owner.unit->keys;
    const auto methods = owner.get().methods();
    if (methods.size() <= most_to_search) {
        const auto found = std::ranges::find_if(methods, [&](MethodDef one) {
            return one.is_named(name) && keys.signature(one.signature()) == signature;
        });
        return found == methods.end() ? 0 : (*found).row();
    }
    auto& index = owner.unit->methods_of_wide_types_[owner.row];
    if (index.empty()) {
        for (const auto one : methods) {
            index.emplace(hash_of(one.name(), keys.signature(one.signature())), one.row());
        }
    }
    const auto found = index.find(hash_of(name, signature));
    return found == index.end() ? 0 : found->second;
}

TypeId Program::type(Unit& from, Token type) {
    const auto named = from.image->named_type(type);
    if (!named) {
        return {};
    }
    const auto& metadata = from.image->metadata();
    metadata.check(named);
    if (named.is(Table::TypeDef)) {
        return {&from, named.row()};
    }
    if (from.type_refs_.empty()) {
        from.type_refs_.resize(metadata.count(Table::TypeRef) + 1);
    }
    auto& known = from.type_refs_[named.row()];
    return known.unit != nullptr ? known : known = resolve(from, TypeRef(metadata, named.row()));
}

Unit& Program::referenced_unit(Unit& from, Token reference) {
    const auto& metadata = from.image->metadata();
    metadata.check(reference);
    from.assembly_refs_.resize(metadata.count(Table::AssemblyRef) + 1);
    auto*& known = from.assembly_refs_[reference.row()];
    if (known == nullptr) {
        known = &unit_named(AssemblyRef(metadata, reference.row()).name(), from);
    }
    return *known;
}

TypeId Program::resolve(Unit& from, TypeRef reference) {
    const Hash key = from.keys->type(reference.token());
    for (int depth = 0; reference.scope().is(Table::TypeRef); ++depth) {
        if (depth > nesting_limit) {
            from.image->metadata().fail("types are nested too deeply");
        }
        reference = {from.image->metadata(), reference.scope().row()};
    }
    const auto scope = reference.scope();
    auto& in = scope.is(Table::AssemblyRef) ? referenced_unit(from, scope) : from;
    return find_type(in, key, {reference.name_space(), reference.name()});
}

MethodId Program::method(Unit& from, Token method) {
    const auto& metadata = from.image->metadata();
    method = method.is(Table::MethodSpec) ? MethodSpec(metadata, method.row()).method() : method;
    metadata.check(method);
    if (!method.is(Table::MemberRef)) {
        return method.is(Table::MethodDef) ? MethodId{&from, method.row()} : MethodId{};
    }
    if (from.member_refs_.empty()) {
        from.member_refs_.resize(metadata.count(Table::MemberRef) + 1);
    }
    auto& known = from.member_refs_[method.row()];
    return known.unit != nullptr ? known : known = resolve(from, MemberRef(metadata, method.row()));
}

MethodId Program::resolve(Unit& from, MemberRef reference) {
    if (const auto parent = reference.parent(); parent.is(Table::MethodDef)) {
        return method(from, parent);
    }
    const auto owner = type(from, reference.parent());
    if (owner.is_own() && !reference.is_field()) {
        return {owner.unit,
                find_method(owner, reference.name(), from.keys->signature(reference.signature()))};
    }
    return {owner.unit};
}

std::vector<TypeId> Program::types_named(Unit& from, std::string_view name) {
    // Brackets hold the type arguments, and a comma starts the name of an assembly or the next argument.
    // Any word may be a type, in any assembly that the text names or in the one that it comes from.
    const auto text = without_versions(name);
    const auto words = split(text, "[],&*");
    std::vector<Unit*> places{&from};
    for (const auto word : words | std::views::drop(1)) {
        if (!contains(word, "=") && !contains(word, "`")) {
            places.push_back(&unit_named(word, from));
        }
    }
    std::vector<TypeId> found;
    for (const auto word : words) {
        const auto parts = split(word, "+");
        if (parts.empty()) {
            continue;
        }
        const auto dot = parts[0].rfind('.');
        const TypeName outermost{parts[0].substr(0, dot == std::string_view::npos ? 0 : dot),
                                 parts[0].substr(dot + 1)};
        Hash key = key_of_name(0, outermost);
        for (const auto inner : parts | std::views::drop(1)) {
            key = key_of_name(key, {"", inner});
        }
        for (auto* place : places) {
            if (const auto type = find_type(*place, key, outermost)) {
                found.push_back(type);
            }
        }
    }
    return found;
}

std::vector<TypeId> Program::ancestry(TypeId type) {
    std::vector<TypeId> chain;
    for (; type; type = this->type(*type.unit, type.get().extends())) {
        if (chain.size() > nesting_limit) {
            type.image().metadata().fail("a type has too many base types");
        }
        chain.push_back(type);
    }
    return chain;
}

std::vector<std::pair<Unit*, Token>> Program::interfaces(TypeId type) {
    std::vector<std::pair<Unit*, Token>> found;
    auto pending = ancestry(type);
    int depth = 0;
    for (std::size_t next = 0, end_of_level = pending.size(); next < pending.size(); ++next) {
        if (next == end_of_level) {
            end_of_level = pending.size();
            if (++depth > nesting_limit) {
                type.image().metadata().fail("interfaces are nested too deeply");
            }
        }
        const auto one = pending[next];
        for (const auto listed : rows_of<InterfaceImpl>(one.image().metadata(), one.token())) {
            found.emplace_back(one.unit, listed.type());
            const auto definition = this->type(*one.unit, listed.type());
            if (definition.unit == nullptr) {
                one.image().metadata().fail("what a type implements is no interface");
            }
            if (definition && std::ranges::find(pending, definition) == pending.end()) {
                pending.push_back(definition);
            }
            if (pending.size() > most_interfaces) {
                one.image().metadata().fail("a type has too many interfaces");
            }
        }
    }
    return found;
}

}  // namespace testtrace
