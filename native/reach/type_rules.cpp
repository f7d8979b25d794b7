#include "fingerprint/generated_names.h"
#include "link/dispatch.h"
#include "reach/rules.h"

namespace testtrace {

void Rules::initialize(TypeId type) {
    if (const MethodId initializer{type.unit, type.image().initializer(type.row)}) {
        link(Fact::Runs, initializer);
    }
}

void Rules::on_touch(TypeId type) {
    auto& unit = *type.unit;
    const auto row = type.get();
    link(Fact::Loads, unit);
    link(Fact::Exposes, type, has(Power::Stack));
    link(Fact::ReadsMethods, type, has(Power::StackText));
    use_type(unit, row.extends(), Fact::Touches);
    for (const auto listed : rows_of<InterfaceImpl>(unit.image->metadata(), type.token())) {
        // `IEquatable<Order>` says nothing of Order, but an own interface's default methods may use it.
        const bool is_own = program_.type(unit, listed.type()).is_own();
        use_type(unit, is_own ? listed.type() : unit.image->named_type(listed.type()), Fact::Touches);
    }
    if (row.has_fixed_layout() || unit.image->is_value_type(type.row)) {
        for (const auto field : row.fields()) {
            each_named_type(field.signature(),
                            [&](Token one, bool /*argument*/) { use_named_type(unit, one, Fact::Touches); });
        }
    }
}

void Rules::on_create(TypeId type) {
    auto& unit = *type.unit;
    link(Fact::Touches, type);
    link(Fact::HasInstance, type);
    link(Fact::Exposes, type, has(Power::Objects));
    for (const auto [slot, body] : dispatch_table(program_, type)) {
        link(Fact::Runs, body, slot ? graph_.node(Fact::CallsSlot, slot) : 0);
    }
    // The default Equals of a value calls those of its fields.
    if (unit.image->is_value_type(type.row) && !is_hidden(type.get().name())) {
        for (const auto field : type.get().fields()) {
            each_named_type(field.signature(), [&](Token one, bool /*argument*/) {
                if (const auto inner = program_.type(unit, one);
                    inner.is_own() && inner.image().is_value_type(inner.row)) {
                    link(Fact::Creates, inner);
                }
            });
        }
    }
    construct_for_library(type);
    if (is_event_source(program_.ancestry(type))) {
        link(Fact::ReadsMethods, type);
        for (const Row row : unit.image->nested(type.row)) {
            link(Fact::ReadsMetadata, TypeId{&unit, row});
        }
    }
}

void Rules::construct_for_library(TypeId type) {
    for (const auto& [from, contract] : program_.interfaces(type)) {
        if (asks_to_be_constructed(from->image->type_name(contract))) {
            construct_by_default(type, 0);
        }
    }
}

void Rules::on_instantiate(TypeId type) {
    link(Fact::Exposes, type);
    if (is_of_tests(*type.unit, type.token())) {
        link(Fact::HoldsAssembly, *type.unit);
    }
    construct_by_default(type, has(Power::NewArguments));
    if (type.image().is_value_type(type.row) || is_cast_target(type)) {
        return link(Fact::Creates, type);  // That includes the rest.
    }
    construct_for_library(type);
    for (const auto [slot, body] : dispatch_table(program_, type)) {
        if (body.get().is_static()) {
            link(Fact::Runs, body, slot ? graph_.node(Fact::CallsSlot, slot) : 0);
        }
    }
}

void Rules::construct_by_default(TypeId type, NodeId condition) {
    for (const auto method : type.get().methods()) {
        if (auto signature = method.signature();
            method.is_constructor() && read_header(signature).parameters() == 0) {
            link(Fact::Runs, MethodId{type.unit, method.row()}, condition);
            link(Fact::Creates, type, condition);
        }
    }
}

}  // namespace testtrace
