#include "reach/graph.h"

#include <utility>

namespace testtrace {

Graph::Graph(std::size_t methods) {
    // Generous, because untouched memory is free and moving a large list is not.
    constexpr std::size_t nodes_per_method = 8;
    constexpr std::size_t edges_per_method = 16;
    nodes_.reserve(nodes_per_method * methods);
    states_.reserve(nodes_per_method * methods);
    waiting_.reserve(nodes_per_method * methods);
    edges_.reserve(edges_per_method * methods);
}

NodeId Graph::add(Node node, std::size_t list, std::size_t slot) {
    if (list >= index_.size()) {
        unexpanded_.resize(place_of(node.unit) + 1);
        index_.resize(unexpanded_.size() * fact_count);
    }
    auto& ids = index_[list];
    if (slot >= ids.size()) {
        ids.resize(std::max(slot + slot / 2 + 1, 2 * ids.size()));
    }
    nodes_.push_back(node);
    states_.emplace_back();
    return ids[slot] = static_cast<NodeId>(nodes_.size() - 1);
}

void Graph::reach(NodeId id) {
    if (std::exchange(states_[id].is_reached, true)) {
        return;
    }
    const auto place = place_of(nodes_[id].unit);
    if (unexpanded_[place].empty() && (busy_units_.empty() || busy_units_.front() != place)) {
        busy_units_.push_back(place);
    }
    unexpanded_[place].push_back(id);
}

NodeId Graph::next() {
    while (!busy_units_.empty() && unexpanded_[busy_units_.front()].empty()) {
        busy_units_.pop_front();
    }
    if (busy_units_.empty()) {
        return 0;
    }
    current_ = unexpanded_[busy_units_.front()].back();
    unexpanded_[busy_units_.front()].pop_back();
    for (auto entry = states_[current_].first_waiting; entry != 0; entry = waiting_[entry].next) {
        edges_.push_back(waiting_[entry].edge);
        reach(waiting_[entry].edge.to);
    }
    return current_;
}

void Graph::link(NodeId to, NodeId condition) {
    auto& last_source = states_[to].last_source;
    if (last_source == current_) {
        return;
    }
    last_source = condition == 0 ? current_ : last_source;
    const Edge edge{current_, to, condition};
    if (auto& awaited = states_[condition]; condition == 0 || awaited.is_reached) {
        edges_.push_back(edge);
        reach(to);
    } else {
        waiting_.push_back({edge, awaited.first_waiting});
        awaited.first_waiting = static_cast<std::uint32_t>(waiting_.size() - 1);
    }
}

}  // namespace testtrace
