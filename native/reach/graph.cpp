#include "reach/graph.h"

#include <utility>

namespace testtrace {

NodeId Graph::node(Fact fact, Unit* unit, std::uint32_t subject) {
    const std::size_t place = unit == nullptr ? 0 : unit->index + 1;
    if (place >= index_.size()) {
        index_.resize(place + 1);
    }
    // The rows of the two tables that references come from take turns.
    const Token token(subject);
    const std::size_t slot =
        fact == Fact::References ? 2 * token.row() + (token.is(Table::MethodSpec) ? 1 : 0) : subject;
    auto& ids = index_[place][static_cast<std::size_t>(fact)];
    if (slot >= ids.size()) {
        ids.resize(std::max(slot + 1, 2 * ids.size()));
    }
    if (ids[slot] == 0) {
        ids[slot] = static_cast<NodeId>(nodes_.size());
        nodes_.push_back({fact, subject, unit});
        reached_.push_back(0);
        first_waiting_.push_back(0);
    }
    return ids[slot];
}

void Graph::reach(NodeId id) {
    if (std::exchange(reached_[id], 1) == 0) {
        unexpanded_.push_back(id);
    }
}

NodeId Graph::next() {
    if (unexpanded_.empty()) {
        return 0;
    }
    current_ = unexpanded_.back();
    unexpanded_.pop_back();
    for (auto entry = first_waiting_[current_]; entry != 0; entry = waiting_[entry].next) {
        edges_.push_back(waiting_[entry].edge);
        reach(waiting_[entry].edge.to);
    }
    return current_;
}

void Graph::link(NodeId to, NodeId condition) {
    const Edge edge{current_, to, condition};
    if (condition == 0 || reached_[condition] != 0) {
        edges_.push_back(edge);
        reach(to);
    } else {
        waiting_.push_back({edge, first_waiting_[condition]});
        first_waiting_[condition] = static_cast<std::uint32_t>(waiting_.size() - 1);
    }
}

}  // namespace testtrace
