#include "reach/rules.h"

namespace testtrace {
namespace {

template <typename Handle>
bool is_generic(Definition<Handle> definition) {
    return !rows_of<GenericParam>(definition.image().metadata(), definition.token()).empty();
}

}  // namespace

void Rules::on_scope(ScopeIndex index) {
    const auto& scope = suite_.scopes[index];
    for (const auto method : scope.methods) {
        called_by_runner(method);
    }
    for (const auto [unit, token] : scope.constructed) {
        constructed_by_runner(*unit, token);
    }
    for (const auto attribute : scope.attributes) {
        link(Fact::Attribute, attribute);
    }
    for (auto* unit : scope.assemblies) {
        link(Fact::Loads, *unit);
    }
    for (const auto parent : scope.parents) {
        graph_.link(graph_.node(Fact::Scope, nullptr, parent));
    }
    if (const auto* test = test_of_scope_[index]) {
        for (const auto other : test->prerequisites) {
            graph_.link(graph_.node(Fact::Scope, nullptr, suite_.tests[other].scope));
        }
        if (is_generic(test->type)) {
            grant(Power::Objects | Power::Instantiates);
        }
    }
}

void Rules::called_by_runner(MethodId method) {
    auto& unit = *method.unit;
    if (!method.is_own()) {
        return use_foreign(unit, owner_of(method).token(), method.get().name(), std::nullopt);
    }
    call(method);
    // The runner takes type arguments from the data.
    if (is_generic(method)) {
        grant(Power::Objects | Power::Instantiates);
    }
    // It converts each argument, or lists the members of an enum.
    each_named_type(method.get().signature(), [&](Token token, bool /*argument*/) {
        use_named_type(unit, token, Fact::Instantiates);
        use_named_type(unit, token, Fact::RunsOperators);
        if (const auto type = program_.type(unit, token);
            type.is_own() && type.image().has_attribute(type.token(), "TypeConverterAttribute")) {
            grant(powers::serializes);
        }
    });
    // It awaits or enumerates the result.
    auto result = method.get().signature();
    read_header(result);
    auto use_result = [&](Token token, bool argument) {
        if (!argument) {
            use_named_type(unit, token, Fact::RunsConventions);
        }
    };
    NamedTypes visitor(use_result);
    walk_type(result, visitor);
}

void Rules::constructed_by_runner(Unit& unit, Token token) {
    const auto type = program_.type(unit, token);
    const bool holds_tests = type.is_own() && is_of_tests(*type.unit, type.token());
    use_type(unit, token, holds_tests ? Fact::Touches : Fact::Instantiates);
    if (type.is_own()) {
        link(Fact::RunsConstructors, type);
        // Attributes and hooks are handed the test's MethodInfo.
        link(Fact::Exposes, type, has(Power::Unfiltered));
    } else if (type.unit != nullptr) {
        use_foreign(unit, token, ".ctor", std::nullopt);
    }
}

}  // namespace testtrace
