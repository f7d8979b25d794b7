#include "reach/rules.h"

namespace testtrace {

Rules::Rules(Program& program, const Suite& suite, const FileMentions& mentions, Graph& graph)
    : program_(program),
      suite_(suite),
      mentions_(mentions),
      graph_(graph),
      notes_(program.units().size()),
      test_of_scope_(suite.scopes.size()) {
    for (const auto method : suite.test_methods) {
        notes_[method.unit->index].test_methods.add(method.row);
        notes_[method.unit->index].test_classes.add(owner_of(method).row);
    }
    for (const auto& test : suite.tests) {
        notes_[test.type.unit->index].test_classes.add(test.type.row);
        notes_[test.type.unit->index].test_classes.add(0);
        test_of_scope_[test.scope] = &test;
    }
}

std::vector<NodeId> Rules::grow() {
    std::vector<NodeId> roots;
    for (const auto& test : suite_.tests) {
        roots.push_back(graph_.node(Fact::Scope, nullptr, test.scope));
        graph_.add_root(roots.back());
    }
    while (const auto id = graph_.next()) {
        const Node node = graph_.nodes()[id];  // A copy, since the list grows.
        expand(node);
    }
    return roots;
}

void Rules::expand(const Node& node) {
    switch (node.fact) {
    case Fact::Runs:
        return on_run(node.method());
    case Fact::HoldsMethod:
        return on_held_method(node.method());
    case Fact::FindsMethod:
        link(Fact::HoldsMethod, node.method());
        return call(node.method(), has(Power::Invokes));
    case Fact::Touches:
        return on_touch(node.type());
    case Fact::Creates:
        return on_create(node.type());
    case Fact::HasInstance:
        if (const auto base = program_.type(*node.unit, node.type().get().extends()); base.is_own()) {
            link(Fact::HasInstance, base);
        }
        return;
    case Fact::Instantiates:
        return on_instantiate(node.type());
    case Fact::Exposes:
        return on_expose(node.type());
    case Fact::ReadsMethods:
        return link(Fact::ReadsMetadata, node.type());
    case Fact::ReadsAttributes:
        return on_attributes(node.type());
    case Fact::ReadsFields:
        return on_fields(node.type());
    case Fact::ListsProperties:
    case Fact::ListsMethods:
    case Fact::ListsConstructors:
    case Fact::RunsProperties:
    case Fact::RunsMethods:
    case Fact::RunsConstructors:
    case Fact::RunsOperators:
    case Fact::RunsConventions:
    case Fact::Proxies:
        return on_members(node.fact, node.type());
    case Fact::Loads:
        return on_load(*node.unit);
    case Fact::HoldsAssembly:
        return on_held_assembly(*node.unit);
    case Fact::Scans:
        return on_scan(*node.unit);
    case Fact::ReadsAssemblyAttributes:
        read_attributes(*node.unit, node.unit->image->definition().token());
        return read_attributes(*node.unit, {Table::Module, 1});
    case Fact::DependsOn:
        return on_dependency(*node.unit);
    case Fact::UsesLibrary:
        return on_library(*node.unit);
    case Fact::References:
        return on_reference(*node.unit, Token(node.subject));
    case Fact::Attribute:
        return on_attribute({node.unit, node.subject});
    case Fact::Scope:
        return on_scope(node.subject);
    case Fact::Has:
        return on_power(static_cast<Power>(node.subject));
    case Fact::CallsSlot:  // Only ever a condition.
    case Fact::ReadsMetadata:
    case Fact::ReadsResources:
    case Fact::ReadsCode:
    case Fact::OpensFile:
        return;
    }
}

}  // namespace testtrace
