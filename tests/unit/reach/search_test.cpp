#include "reach/search.h"

#include <doctest/doctest.h>

#include <random>
#include <set>

namespace testtrace {
namespace {

/// Random edges, of which the graph learns only those that it asks for.
struct Sample {
    explicit Sample(std::uint32_t seed) {
        std::mt19937 random(seed);
        std::vector<NodeId> facts;
        facts.reserve(64);
        for (std::uint32_t index = 0; index < 64; ++index) {
            facts.push_back(graph.node(index < 6 ? Fact::Has : Fact::Runs, nullptr, index));
        }
        const auto any = [&] { return facts[random() % facts.size()]; };
        for (int count = 0; count < 110; ++count) {
            edges.push_back({any(), any(), random() % 2 == 0 ? any() : 0});
        }
        // More than two words of bits, the last of them not full.
        for (std::uint32_t index = 0; index < 150; ++index) {
            tests.push_back(graph.node(Fact::Scope, nullptr, index));
            graph.add_root(tests.back());
            edges.insert(edges.end(), {{tests.back(), any(), 0}, {tests.back(), any(), 0}});
        }
        changed = {any(), any(), any()};
        while (const auto id = graph.next()) {
            for (const auto& edge : edges) {
                if (edge.from == id) {
                    graph.link(edge.to, edge.condition);
                }
            }
        }
    }

    /// The plain fixpoint, for one test.
    [[nodiscard]] std::set<NodeId> facts_of(NodeId test, bool with_powers) const {
        std::set<NodeId> known{0, test};
        for (std::size_t size = 0; size != known.size();) {
            size = known.size();
            for (const auto& edge : edges) {
                if (known.contains(edge.from) && known.contains(edge.condition) &&
                    (with_powers || graph.nodes()[edge.to].fact != Fact::Has)) {
                    known.insert(edge.to);
                }
            }
        }
        return known;
    }

    [[nodiscard]] bool has_change(const std::set<NodeId>& known) const {
        return std::ranges::any_of(changed, [&](NodeId id) { return known.contains(id); });
    }

    [[nodiscard]] bool is_chain(const std::vector<NodeId>& chain, NodeId test) const {
        const auto known = facts_of(test, true);
        const auto is_gap = [&](NodeId from, NodeId to) {
            return std::ranges::none_of(edges, [&](const Edge& edge) {
                return edge.to == to && (edge.from == from || edge.condition == from) &&
                       known.contains(edge.from) && known.contains(edge.condition);
            });
        };
        return chain.front() == test && has_change({chain.back()}) &&
               std::ranges::adjacent_find(chain, is_gap) == chain.end();
    }

    Graph graph;
    std::vector<Edge> edges;
    std::vector<NodeId> tests;
    std::vector<NodeId> changed;
};

TEST_CASE("search: it agrees with a fixpoint for each test, on random graphs") {
    std::array<int, 3> seen{};  // Tests that were spared, found by calls, and found by a power.
    for (std::uint32_t seed = 1; seed <= 40; ++seed) {
        const Sample sample(seed);
        const auto findings = search(sample.graph, sample.tests, sample.changed);
        REQUIRE(findings.size() == sample.tests.size());
        for (std::size_t index = 0; index < findings.size(); ++index) {
            INFO("seed ", seed, ", test ", index);
            const auto& finding = findings[index];
            const auto test = sample.tests[index];
            REQUIRE(finding.chain.empty() != sample.has_change(sample.facts_of(test, true)));
            if (!finding.chain.empty()) {
                REQUIRE(sample.is_chain(finding.chain, test));
                REQUIRE(finding.needs_power != sample.has_change(sample.facts_of(test, false)));
            }
            ++seen.at((finding.chain.empty() ? 0U : 1U) + (finding.needs_power ? 1U : 0U));
        }
    }
    CHECK(std::ranges::min(seen) > 100);
}

}  // namespace
}  // namespace testtrace
