#include "reach/search.h"

#include <bit>

#include <utility>

#include "support/lists.h"
#include "support/parallel.h"

namespace testtrace {
namespace {

using Word = Bits::Word;
constexpr std::size_t batch_size = Bits::word_size;

Bits leading_to(const Graph& graph, std::span<const NodeId> changed) {
    const Lists<NodeId> sources(graph.nodes().size(), [&](auto add) {
        for (const auto& edge : graph.edges()) {
            add(edge.to, edge.from);
            if (edge.condition != 0) {
                add(edge.to, edge.condition);
            }
        }
    });
    Bits found;
    for (std::vector open(changed.begin(), changed.end()); !open.empty();) {
        const auto id = open.back();
        open.pop_back();
        found.add(id);
        for (const auto source : sources[id]) {
            if (!found.has(source)) {
                found.add(source);
                open.push_back(source);
            }
        }
    }
    return found;
}

/// The nodes that can lead to a change, numbered anew from 1.
struct Slice {
    struct Exit {
        std::uint32_t to;
        std::uint32_t condition;    ///< Or 0.
        bool condition_tells_more;  ///< A reader follows the call or the power, rather than the construction.
    };

    Slice(const Graph& graph, std::span<const NodeId> changed, std::span<const Bits> spared_by)
        : number_of(graph.nodes().size()) {
        const auto keep = [&](NodeId id) {
            if (id != 0 && number_of[id] == 0) {
                number_of[id] = static_cast<std::uint32_t>(ids.size());
                ids.push_back(id);
                is_power.push_back(graph.nodes()[id].fact == Fact::Has ? 1 : 0);
            }
        };
        std::ranges::for_each(changed, keep);
        last_changed = ids.size() - 1;
        for (std::size_t index = 0; index < spared_by.size(); ++index) {
            const auto number = number_of[changed[index]];
            number == spared.size() ? spared.push_back(spared_by[index])
                                    : spared[number].keep(spared_by[index]);
        }
        spared.resize(ids.size());
        for (const auto id : ids) {
            is_method.push_back(graph.nodes()[id].fact == Fact::Runs ? 1 : 0);
        }
        // In the order of the graph, where the nodes of an assembly are close together.
        leading_to(graph, changed).each(keep);
        exits = Lists<Exit>(ids.size(), [&](auto add) {
            for (const auto& edge : graph.edges()) {
                if (const auto to = number_of[edge.to]; to != 0) {
                    const bool tells_more =
                        edge.condition != 0 && graph.nodes()[edge.condition].fact != Fact::HasInstance;
                    add(number_of[edge.from], Exit{to, number_of[edge.condition], tells_more});
                }
            }
        });
    }

    std::vector<std::uint32_t> number_of;
    std::vector<NodeId> ids{0};
    std::vector<std::uint8_t> is_power{0};
    std::size_t last_changed = 0;  ///< The changed nodes come first.
    // For the changed nodes.
    std::vector<Bits> spared{{}};
    std::vector<std::uint8_t> is_method;

    Lists<Exit> exits;
};

/// The state of one thread, which follows one batch of tests after another.
class Flow {
public:
    explicit Flow(const Slice& slice) : slice_(&slice), states_(slice.ids.size()) {
        states_[0].passed = ~Word{0};
    }

    void run(std::size_t batch, std::span<const NodeId> tests, std::span<Finding> findings) {
        batch_ = batch;
        findings_ = findings;
        open_ = ~Word{0};
        with_powers_ = false;
        for (std::size_t bit = 0; bit < tests.size(); ++bit) {
            if (const auto root = slice_->number_of[tests[bit]]; root != 0) {
                arrive(root, Word{1} << bit, 0);
            }
        }
        drain();
        with_powers_ = true;
        queue_.swap(held_back_);
        drain();
        for (const auto& arrival : arrivals_ | std::views::drop(1)) {
            states_[arrival.at] = {};
        }
        for (const auto& waiting : waiting_ | std::views::drop(1)) {
            states_[waiting.exit->condition] = {};
        }
        arrivals_.resize(1);
        waiting_.resize(1);
    }

private:
    struct State {
        Word arrived = 0;
        Word passed = 0;  ///< Those that have been sent on.
        std::uint32_t last_arrival = 0;
        std::uint32_t last_waiting = 0;
        bool is_left = false;  ///< Its exits have been tried.
    };

    /// An exit that its condition may yet open. A power is the condition of edges all over a program, so a
    /// batch lists only those that it has come to. Those of one condition form a linked list.
    struct Waiting {
        const Slice::Exit* exit;
        std::uint32_t from;
        std::uint32_t previous;
    };

    /// Where some bits first came to a node from. A node's arrivals form a linked list.
    struct Arrival {
        Word bits;
        std::uint32_t at;
        std::uint32_t from;
        std::uint32_t previous;
    };

    void arrive(std::uint32_t at, Word bits, std::uint32_t from) {
        auto& state = states_[at];
        if (state.arrived == state.passed) {
            (slice_->is_power[at] != 0 && !with_powers_ ? held_back_ : queue_).push_back(at);
        }
        state.arrived |= bits;
        arrivals_.push_back({bits, at, from, state.last_arrival});
        state.last_arrival = static_cast<std::uint32_t>(arrivals_.size() - 1);
    }

    void drain() {
        for (std::size_t next = 0; next < queue_.size();
             ++next) {  // NOLINT(modernize-loop-convert): it grows.
            const auto at = queue_[next];
            auto& state = states_[at];
            Word bits = ~std::exchange(state.passed, state.arrived) & state.arrived & open_;
            if (bits == 0) {
                continue;
            }
            if (at <= slice_->last_changed) {
                finish(at, bits & ~slice_->spared[at].word(batch_));
                bits &= open_;
                if (bits == 0 || slice_->is_method[at] != 0) {
                    continue;
                }
            }
            leave(at, bits);
        }
        queue_.clear();
    }

    void leave(std::uint32_t at, Word bits) {
        const bool is_first = !std::exchange(states_[at].is_left, true);
        for (const auto& exit : slice_->exits[at]) {
            pass(exit.to, bits, at, exit.condition, exit.condition_tells_more);
            if (auto& last = states_[exit.condition].last_waiting; is_first && exit.condition != 0) {
                waiting_.push_back({&exit, at, last});
                last = static_cast<std::uint32_t>(waiting_.size() - 1);
            }
        }
        for (auto entry = states_[at].last_waiting; entry != 0; entry = waiting_[entry].previous) {
            const auto& waiting = waiting_[entry];
            pass(waiting.exit->to, bits, at, waiting.from, !waiting.exit->condition_tells_more);
        }
    }

    /// Sends on the bits of `at` that the edge's other source has too.
    void pass(std::uint32_t to, Word bits, std::uint32_t at, std::uint32_t other, bool other_tells_more) {
        if (const Word fresh = bits & states_[other].passed & ~states_[to].arrived; fresh != 0) {
            const bool by_other = other_tells_more && (!with_powers_ || slice_->is_power[other] != 0);
            arrive(to, fresh, by_other ? other : at);
        }
    }

    void finish(std::uint32_t changed, Word bits) {
        open_ &= ~bits;
        for (; bits != 0; bits &= bits - 1) {
            const auto bit = static_cast<std::size_t>(std::countr_zero(bits));
            auto& finding = findings_[bit];
            finding.needs_power = with_powers_;
            for (auto at = changed; at != 0;) {
                finding.chain.push_back(slice_->ids[at]);
                auto arrival = states_[at].last_arrival;
                while ((arrivals_[arrival].bits >> bit & 1) == 0) {
                    arrival = arrivals_[arrival].previous;
                }
                at = arrivals_[arrival].from;
            }
            std::ranges::reverse(finding.chain);
        }
    }

    const Slice* slice_;
    std::vector<State> states_;
    std::vector<Arrival> arrivals_{{}};
    std::vector<Waiting> waiting_{{}};
    std::vector<std::uint32_t> queue_;
    std::vector<std::uint32_t> held_back_;
    std::span<Finding> findings_;
    std::size_t batch_ = 0;
    Word open_ = 0;  ///< The tests that have met no change yet.
    bool with_powers_ = false;
};

}  // namespace

std::vector<Finding> search(const Graph& graph, std::span<const NodeId> tests,
                            std::span<const NodeId> changed, std::span<const Bits> spared) {
    const Slice slice(graph, changed, spared);
    std::vector<Finding> findings(tests.size());
    std::vector<std::optional<Flow>> flows(worker_count());
    parallel_for((tests.size() + batch_size - 1) / batch_size, [&](std::size_t batch, std::size_t worker) {
        const auto first = batch * batch_size;
        const auto count = std::min(batch_size, tests.size() - first);
        auto& flow = flows[worker] ? *flows[worker] : flows[worker].emplace(slice);
        flow.run(batch, tests.subspan(first, count), std::span(findings).subspan(first, count));
    });
    return findings;
}

}  // namespace testtrace
