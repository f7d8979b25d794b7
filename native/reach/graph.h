// What can lead to what, as a graph of facts about one test: "it can run this method", "it can make an
// instance of that type". Most edges are plain. Some have a condition, a second fact that must hold as
// well: an override runs if the test makes its type *and* calls its slot. That is rapid type analysis,
// and the same device says that a getter runs if its type is known to reflection *and* the test has the
// power to run properties.
//
// The graph grows from the tests, so code that no test reaches is never decoded.
#pragma once

#include <deque>
#include <span>
#include <vector>

#include "link/program.h"
#include "reach/powers.h"

namespace testtrace {

/// A fact about a test. The kinds are grouped by what they are about.
enum class Fact : std::uint8_t {
    // An own method.
    Runs,
    CallsSlot,
    HoldsMethod,  ///< It has the MethodInfo.
    FindsMethod,  ///< It looks the method up by name.

    // An own type.
    Touches,  ///< It depends on the type's shape.
    Creates,
    HasInstance,   ///< It creates the type, or one that derives from it.
    Instantiates,  ///< The type is a type argument.
    Exposes,       ///< The type can get to code that reflects.
    ReadsMetadata,
    ReadsMethods,  ///< The declarations of methods other than constructors and accessors.
    ReadsAttributes,
    ReadsFields,
    ListsProperties,
    ListsMethods,
    ListsConstructors,
    RunsProperties,
    RunsMethods,
    RunsConstructors,
    RunsOperators,
    RunsConventions,
    Proxies,

    // An assembly.
    Loads,
    HoldsAssembly,  ///< It can get the Assembly object.
    Scans,
    ReadsAssemblyAttributes,
    ReadsResources,
    ReadsCode,
    OpensFile,
    DependsOn,    ///< A package, whole.
    UsesLibrary,  ///< A package with no rule for the member: it has every power that the package has.

    // Others.
    References,  ///< A MemberRef or a MethodSpec, by its token.
    Attribute,   ///< The attribute in this row is instantiated.
    Scope,
    Has,  ///< A Power.
};

/// 0 is no node.
using NodeId = std::uint32_t;

struct Node {
    Fact fact{};
    std::uint32_t subject = 0;  ///< A row, a token, a scope or a power.
    Unit* unit = nullptr;

    [[nodiscard]] TypeId type() const { return {unit, subject}; }
    [[nodiscard]] MethodId method() const { return {unit, subject}; }
};

struct Edge {
    NodeId from;
    NodeId to;
    NodeId condition;
};

class Graph {
public:
    /// With room for a program of so many methods.
    explicit Graph(std::size_t methods = 0);

    /// Makes the node if it is new. That does not yet make it hold.
    NodeId node(Fact fact, Unit* unit, std::uint32_t subject = 0) {
        // The rows of the two tables that references come from take turns.
        const Token token(subject);
        const std::size_t slot =
            fact == Fact::References ? 2 * token.row() + (token.is(Table::MethodSpec) ? 1 : 0) : subject;
        const std::size_t list = place_of(unit) * fact_count + static_cast<std::size_t>(fact);
        const NodeId known = list < index_.size() && slot < index_[list].size() ? index_[list][slot] : 0;
        return known != 0 ? known : add({fact, subject, unit}, list, slot);
    }
    NodeId node(Power power) { return node(Fact::Has, nullptr, static_cast<std::uint32_t>(power)); }

    template <typename Handle>
    NodeId node(Fact fact, Definition<Handle> definition) {
        return node(fact, definition.unit, definition.row);
    }

    /// Starts the search at a node.
    void add_root(NodeId root) { reach(root); }

    /// The next node that holds for some test and whose edges are not known yet, or 0 when there is none.
    NodeId next();

    /// Adds an edge from the node that `next` returned last.
    void link(NodeId to, NodeId condition = 0);

    /// False only if it holds for no test.
    [[nodiscard]] bool may_hold(NodeId id) const { return states_[id].is_reached; }

    [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }

    /// Only those whose source and condition hold for some test, though maybe not for the same one.
    [[nodiscard]] const std::vector<Edge>& edges() const { return edges_; }

private:
    static constexpr std::size_t fact_count = static_cast<std::size_t>(Fact::Has) + 1;

    struct Waiting {
        Edge edge;
        std::uint32_t next;
    };

    struct State {
        /// While it does not hold, a linked list of the edges that wait for it as their condition.
        std::uint32_t first_waiting = 0;
        NodeId last_source = 0;  ///< Of the latest plain edge into it.
        bool is_reached = false;
    };

    static std::size_t place_of(const Unit* unit) { return unit == nullptr ? 0 : unit->index + 1; }
    NodeId add(Node node, std::size_t list, std::size_t slot);
    void reach(NodeId id);

    std::vector<Node> nodes_{{}};
    std::vector<State> states_{{}};
    std::vector<Edge> edges_;
    std::vector<Waiting> waiting_{{}};

    /// A list for each unit and fact, which has the nodes by subject.
    std::vector<std::vector<NodeId>> index_;

    /// Nodes are expanded unit by unit,
    /// so that each assembly is brought into the processor's cache few times.
    std::vector<std::vector<NodeId>> unexpanded_;
    std::deque<std::size_t> busy_units_;
    NodeId current_ = 0;
};

}  // namespace testtrace
