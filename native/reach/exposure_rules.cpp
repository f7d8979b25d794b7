#include "fingerprint/generated_names.h"
#include "image/attribute_value.h"
#include "reach/rules.h"
#include "support/text.h"

namespace testtrace {
namespace {

bool is_compiler_attribute(TypeName name) {
    return name.name_space == "System.Runtime.CompilerServices" ||
           name.name_space.starts_with("System.Diagnostics");
}

bool follows_convention(MethodId method) {
    const auto& image = method.image();
    return matches_any({"op_*", "Add", "Parse", "TryParse", "ShouldSerialize*", "Reset*", "Contains*",
                        "Deconstruct", "Get*Enumerator", "GetAwaiter", "GetResult", "get_IsCompleted"},
                       method.get().name()) ||
           std::ranges::any_of(image.attributes(method.token()),
                               [&](auto one) { return !is_compiler_attribute(image.attribute_name(one)); });
}

}  // namespace

void Rules::on_expose(TypeId type) {
    auto& unit = *type.unit;
    const auto row = type.get();
    link(Fact::Touches, type);
    // Closures and state machines hold nothing that their method does not reach by itself.
    if (is_hidden(row.name())) {
        return;
    }
    if (!is_of_tests(unit, type.token())) {
        link(Fact::HoldsAssembly, unit);
    }
    use_type(unit, row.extends(), Fact::Exposes);
    for (const auto listed : rows_of<InterfaceImpl>(unit.image->metadata(), type.token())) {
        use_type(unit, listed.type(), Fact::Exposes);
    }
    expose_constraints(unit, type.token());
    if (const TypeId outer{&unit, unit.image->enclosing(type.row)};
        outer && !is_of_tests(unit, outer.token())) {
        link(Fact::Exposes, outer, has(Power::Outers));
    }
    constexpr auto gates = std::to_array<std::pair<Power, Fact>>({
        {Power::Inspects, Fact::ReadsMetadata},
        {Power::NamedMethods, Fact::ReadsMethods},
        {Power::Attributes, Fact::ReadsAttributes},
        {Power::Fields, Fact::ReadsFields},
        {Power::Properties, Fact::ListsProperties},
        {Power::Methods, Fact::ListsMethods},
        {Power::Constructors, Fact::ListsConstructors},
        {Power::RunsProperties, Fact::RunsProperties},
        {Power::RunsMethods, Fact::RunsMethods},
        {Power::RunsConstructors, Fact::RunsConstructors},
        {Power::Operators, Fact::RunsOperators},
        {Power::Conventions, Fact::RunsConventions},
        {Power::Proxies, Fact::Proxies},
        {Power::Instantiates, Fact::Instantiates},
    });
    for (const auto& [power, fact] : gates) {
        link(fact, type, has(power));
    }
    if (unit.image->is_value_type(type.row)) {
        link(Fact::Creates, type, has(Power::Inspects));
    }
}

bool Rules::is_among(Fact fact, MethodId method) const {
    const auto row = method.get();
    switch (fact) {
    case Fact::ListsProperties:
    case Fact::RunsProperties:
        return row.is_accessor();
    case Fact::ListsConstructors:
    case Fact::RunsConstructors:
        return row.is_constructor() || row.is_type_initializer();
    case Fact::RunsOperators:
        return row.name().starts_with("op_");
    case Fact::RunsConventions:
        return !is_of_tests(*method.unit, method.token()) && follows_convention(method);
    case Fact::Proxies:
        return !owner_of(method).get().is_sealed() && (row.is_constructor() || row.is_virtual());
    default:
        // A lambda or a local function is reached through the method that it is written in.
        return !row.is_constructor() && (!row.name().starts_with('<') || row.name().starts_with("<Main>$"));
    }
}

void Rules::on_members(Fact fact, TypeId type) {
    auto& unit = *type.unit;
    const bool lists =
        fact == Fact::ListsProperties || fact == Fact::ListsMethods || fact == Fact::ListsConstructors;
    for (const auto row : type.get().methods()) {
        const MethodId method{&unit, row.row()};
        if (!is_among(fact, method)) {
            continue;
        }
        if (lists || (fact == Fact::Proxies && row.is_virtual())) {
            expose_signature(unit, row.signature());
            expose_constraints(unit, row.token());
        }
        // Only code that we know nothing of would run one test from within another.
        if (!lists) {
            call(method, is_of_tests(unit, method.token()) ? has(Power::Unfiltered) : 0);
        }
    }
    if (fact == Fact::RunsConstructors || (fact == Fact::Proxies && !type.get().is_sealed())) {
        link(Fact::Creates, type);
    }
    // A member that was removed is no longer there to be called.
    if (fact == Fact::ListsMethods || fact == Fact::RunsMethods || fact == Fact::RunsOperators ||
        fact == Fact::RunsConventions || fact == Fact::Proxies) {
        link(Fact::ReadsMethods, type);
    }
    if (fact == Fact::ListsMethods) {
        for (const Row row : unit.image->nested(type.row)) {
            link(Fact::Exposes, TypeId{&unit, row});
        }
        if (const Row outer = unit.image->enclosing(type.row); outer != 0) {
            link(Fact::Exposes, TypeId{&unit, outer}, has(Power::Unfiltered));
        }
    }
}

void Rules::on_fields(TypeId type) {
    link(Fact::Touches, type);
    for (const auto field : type.get().fields()) {
        expose_signature(*type.unit, field.signature());
    }
    initialize(type);
}

void Rules::expose_signature(Unit& unit, Cursor signature) {
    each_named_type(signature,
                    [&](Token type, bool /*argument*/) { use_named_type(unit, type, Fact::Exposes); });
}

void Rules::expose_constraints(Unit& unit, Token generic) {
    const auto& metadata = unit.image->metadata();
    for (const auto parameter : rows_of<GenericParam>(metadata, generic)) {
        for (const auto constraint : rows_of<GenericParamConstraint>(metadata, parameter.token())) {
            use_type(unit, constraint.type(), Fact::Exposes);
        }
    }
}

void Rules::on_held_method(MethodId method) {
    auto& unit = *method.unit;
    const auto owner = owner_of(method);
    link(method.get().is_plain() ? Fact::ReadsMethods : Fact::ReadsMetadata, owner, has(Power::Inspects));
    link(Fact::Exposes, owner, is_of_tests(unit, owner.token()) ? has(Power::Unfiltered) : 0);
    expose_signature(unit, method.get().signature());
    read_attributes(unit, method.token(), has(Power::Attributes));
    for (const auto parameter : method.get().params()) {
        read_attributes(unit, parameter.token(), has(Power::Attributes));
    }
}

void Rules::use_names(const MemberNames& names) {
    if (methods_by_name_.empty()) {
        for (auto* unit : program_.own()) {
            for (const auto method : all<MethodDef>(unit->image->metadata())) {
                methods_by_name_.emplace(lower_case(method.name()), MethodId{unit, method.row()});
            }
        }
    }
    grant(names.powers);
    for (const auto& name : names.names) {
        for (const auto* prefix : {"", "get_", "set_", "add_", "remove_"}) {
            for (auto [found, end] = methods_by_name_.equal_range(prefix + lower_case(name)); found != end;
                 ++found) {
                link(Fact::FindsMethod, found->second, graph_.node(Fact::Exposes, owner_of(found->second)));
            }
        }
    }
}

void Rules::on_attributes(TypeId type) {
    auto& unit = *type.unit;
    read_attributes(unit, type.token());
    for (const auto field : type.get().fields()) {
        read_attributes(unit, field.token());
    }
    for (const auto property : unit.image->properties(type.row)) {
        read_attributes(unit, property.token());
    }
    for (const auto event : unit.image->events(type.row)) {
        read_attributes(unit, event.token());
    }
    for (const auto parameter : rows_of<GenericParam>(unit.image->metadata(), type.token())) {
        read_attributes(unit, parameter.token());
    }
    for (const auto method : type.get().methods()) {
        const NodeId condition = is_of_tests(unit, method.token()) ? has(Power::Unfiltered) : 0;
        read_attributes(unit, method.token(), condition);
        for (const auto parameter : method.params()) {
            read_attributes(unit, parameter.token(), condition);
        }
    }
}

void Rules::read_attributes(Unit& unit, Token owner, NodeId condition) {
    for (const auto attribute : unit.image->attributes(owner)) {
        if (!is_compiler_attribute(unit.image->attribute_name(attribute))) {
            link(Fact::Attribute, AttributeId{&unit, attribute.row()}, condition);
        }
    }
}

void Rules::on_attribute(AttributeId attribute) {
    auto& unit = *attribute.unit;
    if (unit.own == nullptr) {  // It is on a test that a package's base class brings along.
        return link(Fact::UsesLibrary, unit);
    }
    const auto constructor = attribute.get().constructor();
    const auto type = unit.image->declaring_type(constructor);
    use_method(unit, constructor, Op::Newobj);
    // Its own attributes say whether it is inherited.
    for (const auto holder :
         program_.ancestry(program_.type(unit, type)) | std::views::filter(&TypeId::is_own)) {
        link(Fact::ReadsMetadata, holder);
    }
    const auto parts = decode_attribute(*unit.image, attribute.get());
    if (!parts) {
        return grant(powers::finds_types | Power::RunsProperties);
    }
    std::string_view member;
    for (const auto& part : *parts) {
        if (part.member != member) {
            member = part.member;
            set_property(unit, type, std::string("set_").append(member));
        }
        // A text may name a type as well as `typeof` does, and attributes take both.
        const bool may_be_type = part.kind == AttributePart::String && contains(part.bytes, ".") &&
                                 part.bytes.find_first_of("\n\"{(/") == std::string_view::npos;
        if (part.kind == AttributePart::Type || may_be_type) {
            for (const auto named : program_.types_named(unit, part.bytes)) {
                use_named_type(*named.unit, named.token(), Fact::Instantiates);
            }
        }
        if (part.kind == AttributePart::String) {
            use_text(part.bytes);
        }
    }
}

void Rules::set_property(Unit& unit, Token type, std::string_view setter) {
    const auto definition = program_.type(unit, type);
    if (definition.unit != nullptr && definition.unit->own == nullptr) {
        return use_foreign(unit, type, setter, std::nullopt);
    }
    for (const auto holder : program_.ancestry(definition) | std::views::filter(&TypeId::is_own)) {
        for (const auto method : holder.get().methods()) {
            if (method.name() == setter) {
                call({holder.unit, method.row()});
            }
        }
    }
}

}  // namespace testtrace
