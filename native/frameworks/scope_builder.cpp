#include "frameworks/scope_builder.h"

#include <utility>

#include "build/runner_files.h"
#include "frameworks/dialect.h"
#include "support/text.h"

namespace testtrace {
namespace {

/// These hold a row of data, and name no source, unless they have a condition for skipping or a category.
bool is_data_row(Mark mark) {
    const auto value = mark.id.get().value().rest();
    return is_one_of(mark.type->names.front(),
                     {"InlineDataAttribute", "TestCaseAttribute", "DataRowAttribute", "ArgumentsAttribute",
                      "ValuesAttribute"}) &&
           !contains(value, "Skip") && !contains(value, "AlwaysRun");
}

}  // namespace

// The identity is a sum, so that moving a declaration does not change it. Hooks run in their order, though.

void ScopeBuilder::add_parent(ScopeIndex parent) {
    scope_.parents.push_back(parent);
    scope_.identity += suite_->scopes[parent].identity;
    scope_.pinned = scope_.pinned || suite_->scopes[parent].pinned;
}

void ScopeBuilder::add_call(MethodId method) {
    scope_.methods.push_back(method);
    scope_.identity += method.unit->keys->member(method.token());
}

void ScopeBuilder::add_class(TypeUse type) {
    if (std::ranges::find(scope_.constructed, type) != scope_.constructed.end()) {
        return;
    }
    scope_.constructed.push_back(type);
    scope_.identity += type.unit->keys->type(type.token);
    const auto host = program().type(*type.unit, type.token);
    if (!host || is_runner_assembly(host.unit->name)) {
        return;
    }
    add_marks(marks_->inherited(host), host);
    for (const auto holder : program().ancestry(host)) {
        add_hooks(holder, host);
    }
    for (const auto* dialect : dialects()) {
        dialect->add_fixtures(host, *this);
    }
}

void ScopeBuilder::add_hooks(TypeId holder, TypeId host) {
    auto& unit = *holder.unit;
    Hash order = 0;
    for (const auto method : holder.get().methods()) {
        const MethodId id{&unit, method.row()};
        const auto marks = marks_->on(id);
        const bool is_hook = std::ranges::any_of(marks, &Mark::is_for_runner) && !framework_of(marks);
        if (is_hook || method.name() == "set_TestContext") {
            add_method(id, host);
            order = combine(order, unit.keys->member(id.token()));
        } else if (method.is_constructor()) {
            for (const auto parameter : method.params()) {
                add_marks(marks_->on(unit, parameter.token()), host);
            }
        }
    }
    scope_.identity += order;
    const auto is_marked = [&](Token member) {
        const auto marks = marks_->on(unit, member);
        const bool marked = std::ranges::any_of(marks, &Mark::is_for_runner);
        if (marked) {
            add_marks(marks, host);
        }
        return marked;
    };
    for (const auto property : unit.image->properties(holder.row)) {
        if (is_marked(property.token())) {
            for (const auto accessor : rows_of<MethodSemantics>(unit.image->metadata(), property.token())) {
                add_call({&unit, accessor.method()});
            }
        }
    }
    for (const auto field : holder.get().fields()) {
        if (is_marked(field.token())) {
            add_members_named(field.name(), holder);
        }
    }
}

void ScopeBuilder::add_method(MethodId method, TypeId host) {
    add_call(method);
    add_marks(marks_->on(method), host);
    for (const auto parameter : method.get().params()) {
        const Hash before = std::exchange(scope_.identity, 0);
        add_marks(marks_->on(*method.unit, parameter.token()), host);
        for (const auto fallback : rows_of<Constant>(method.image().metadata(), parameter.token())) {
            scope_.identity += hash_of(fallback.value().rest());
        }
        scope_.identity =
            before + hash_all(scope_.identity, parameter.sequence(), parameter.flags(), parameter.name());
    }
}

void ScopeBuilder::add_marks(const std::vector<Mark>& marks, TypeId host) {
    // Their order counts, since hooks that are attributes run in it.
    Hash hash =
        scope_.methods.empty() ? 0 : scope_.methods.back().unit->keys->member(scope_.methods.back().token());
    for (const auto& mark : marks) {
        hash = combine(hash, marks_->hash(mark));
        scope_.attributes.push_back(mark.id);
    }
    scope_.identity += marks.empty() ? 0 : hash;
    for (const auto& mark : marks) {
        if (mark.is_for_runner() && !is_data_row(mark) && !names_prerequisite(mark)) {
            add_sources(mark, host);
        }
    }
}

void ScopeBuilder::add_sources(Mark mark, TypeId host) {
    auto& unit = *mark.id.unit;
    auto arguments = marks_->arguments(mark);
    // xUnit v2 names a type by two strings: its own name and its assembly's.
    if (arguments.strings.size() == 2 && contains(arguments.strings[0], ".") &&
        !contains(arguments.strings[0], " ")) {
        const auto name = std::string(arguments.strings[0]).append(",").append(arguments.strings[1]);
        std::ranges::copy(program().types_named(unit, name), std::back_inserter(arguments.types));
    }
    for (const auto type : arguments.types) {
        add_class(type);
    }
    arguments.types.push_back(host);
    for (const auto name : arguments.strings) {
        scope_.pinned = scope_.pinned || matches_any({"AlwaysRun", "TestTraceAlwaysRun"}, name);
        for (const auto type : arguments.types) {
            add_members_named(name, type);
        }
    }
    // An attribute of the suite's own may name its discoverer in an attribute in turn.
    const auto definition = program().type(unit, unit.image->declaring_type(mark.id.get().constructor()));
    if (definition.is_own()) {
        add_class(definition);
    }
}

void ScopeBuilder::add_members_named(std::string_view name, TypeId type) {
    for (const auto holder : program().ancestry(type)) {
        const auto definition = holder.get();
        const bool is_field = std::ranges::count(definition.fields(), name, &Field::name) > 0;
        for (const auto method : definition.methods()) {
            const auto own = method.name();
            const MethodId id{holder.unit, method.row()};
            // A property's value may lie in a field too, but its getter leads to the initializer.
            if ((is_field && method.is_type_initializer()) ||
                (own.starts_with("get_") && own.substr(4) == name) ||
                (own == name && !framework_of(marks_->on(id)))) {
                add_call(id);
            }
        }
    }
}

ScopeIndex ScopeBuilder::finish() {
    suite_->scopes.push_back(std::exchange(scope_, {}));
    return static_cast<ScopeIndex>(suite_->scopes.size() - 1);
}

}  // namespace testtrace
