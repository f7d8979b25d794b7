// The edges that leave each kind of node. scope_rules.cpp has those of what the runner does, code_rules.cpp
// those that the IL spells out, type_rules.cpp those that the runtime adds, exposure_rules.cpp those of
// reflection over types, and assembly_rules.cpp those of whole assemblies and of powers.
#pragma once

#include "frameworks/suite.h"
#include "image/il.h"
#include "reach/api_rules.h"
#include "reach/file_mentions.h"
#include "reach/graph.h"
#include "reach/idioms.h"
#include "support/bits.h"

namespace testtrace {

class Rules {
public:
    Rules(Program& program, const Suite& suite, const FileMentions& mentions, Graph& graph);

    /// Grows the graph from every test until nothing more holds. Returns the node of each test.
    std::vector<NodeId> grow();

private:
    void expand(const Node& node);

    // scope_rules.cpp
    void on_scope(ScopeIndex index);
    void called_by_runner(MethodId method);
    void constructed_by_runner(Unit& unit, Token token);

    // code_rules.cpp
    void on_run(MethodId method);
    void on_bodiless(MethodId method);
    /// `code` starts with the instruction.
    void on_instruction(Unit& unit, Op op, Token token, const Cursor& code);
    void on_member_ref(Unit& unit, Op op, Token token, const Cursor& code);
    void on_reference(Unit& unit, Token token);

    std::optional<MemberNames> names_looked_up(const Cursor& call);
    [[nodiscard]] bool needs_instance(MethodId method) const;
    void use_method(Unit& unit, Token token, Op op);
    void use_field(Unit& unit, Token token, Op op);
    void use_type(Unit& unit, Token token, Fact outermost);
    void use_argument(Unit& unit, Token token, bool constructed);
    void use_named_type(Unit& unit, Token token, Fact fact);
    void use_foreign(Unit& unit, Token type, std::string_view member, std::optional<Cursor> signature);
    void use_text(std::string_view text);
    void call(MethodId method, NodeId condition = 0);

    // type_rules.cpp
    void on_touch(TypeId type);
    void on_create(TypeId type);
    void on_instantiate(TypeId type);
    void construct_for_library(TypeId type);
    void initialize(TypeId type);
    void construct_by_default(TypeId type, NodeId condition);

    // exposure_rules.cpp
    void on_expose(TypeId type);
    void on_members(Fact fact, TypeId type);
    void on_fields(TypeId type);
    void on_attributes(TypeId type);
    void on_attribute(AttributeId attribute);
    void on_held_method(MethodId method);
    void use_names(const MemberNames& names);
    void set_property(Unit& unit, Token type, std::string_view setter);
    void expose_signature(Unit& unit, Cursor signature);
    void expose_constraints(Unit& unit, Token generic);
    void read_attributes(Unit& unit, Token owner, NodeId condition = 0);
    [[nodiscard]] bool is_among(Fact fact, MethodId method) const;

    // assembly_rules.cpp
    void on_load(Unit& unit);
    void on_held_assembly(Unit& unit);
    void on_scan(Unit& unit);
    void on_dependency(Unit& unit);
    void on_library(Unit& unit);
    void on_power(Power power);
    void grant(Powers granted);
    void grant_from_library(Powers granted);
    void run_entry_point(Unit& unit, NodeId condition);

    template <typename Handle>
    void link(Fact fact, Definition<Handle> definition, NodeId condition = 0) {
        graph_.link(graph_.node(fact, definition), condition);
    }
    void link(Fact fact, Unit& unit, NodeId condition = 0) {
        graph_.link(graph_.node(fact, &unit), condition);
    }
    NodeId has(Power power) { return graph_.node(power); }

    /// Whether this is a test method or a class with tests. With no token, whether the assembly has tests.
    [[nodiscard]] bool is_of_tests(const Unit& unit, Token token = {}) const {
        if (unit.index >= notes_.size()) {
            return false;
        }
        const auto& notes = notes_[unit.index];
        return token.is(Table::MethodDef) ? notes.test_methods.has(token.row())
                                          : notes.test_classes.has(token.row());
    }

    struct Notes {
        Bits test_methods;
        Bits test_classes;  ///< With 0 among them if the assembly has tests.
        Bits plain_calls;   ///< MemberRefs of methods outside own code that start no idiom.
    };

    Program& program_;
    const Suite& suite_;
    const FileMentions& mentions_;
    Graph& graph_;
    ApiRules api_;
    std::vector<Notes> notes_;  ///< By unit.
    std::vector<const Test*> test_of_scope_;
    std::unordered_multimap<std::string, MethodId> methods_by_name_;  ///< In lower case. Filled on first use.

    // The method whose edges are being added.
    MethodId running_;
    TypeId running_owner_;
    std::vector<Instruction> instructions_;  ///< Listed only for the few that need to look back.
};

}  // namespace testtrace
