#include "select/reasons.h"

#include <map>

#include "reach/labels.h"
#include "reach/rules.h"
#include "reach/search.h"

namespace testtrace {
namespace {

/// Puts chains of nodes into words, each node once.
class Wording {
public:
    Wording(Program& program, const Graph& graph, Selection& selection)
        : program_(program), graph_(graph), selection_(selection) {}

    std::vector<std::uint32_t> steps_of(const std::vector<NodeId>& chain) {
        std::vector<std::uint32_t> steps;
        for (std::size_t index = 0; index < chain.size(); ++index) {
            // Of powers that bring each other along, the last says most.
            const bool is_implied =
                index + 1 < chain.size() && is_power(chain[index]) && is_power(chain[index + 1]);
            if (const auto step = is_implied ? std::nullopt : step_of(chain[index])) {
                steps.push_back(*step);
            }
        }
        return steps;
    }

    /// Names the widening that a chain rests on, and counts one test against it.
    std::string count_widening(const std::vector<NodeId>& chain) {
        auto name = describe(Power::Inspects).widening;
        for (const auto id : chain | std::views::filter([&](NodeId one) { return is_power(one); })) {
            // Reflection is what the other kinds end in.
            const auto kind = describe(static_cast<Power>(graph_.nodes()[id].subject)).widening;
            name = kind == describe(Power::Inspects).widening ? name : kind;
        }
        const auto first = std::ranges::find_if(chain, [&](NodeId id) { return is_power(id); });
        ++sources_[name][first == chain.end() ? 0 : *std::prev(first)];
        return std::string(name);
    }

    void list_widenings() {
        for (const auto& [name, sources] : sources_) {
            Widening widening{std::string(name)};
            std::map<std::string, std::size_t> by_label;
            for (const auto& [id, tests] : sources) {
                widening.tests += tests;
                by_label[id == 0 ? "" : label_of(program_, graph_.nodes()[id])] += tests;
            }
            widening.source =
                std::ranges::max_element(by_label, {}, [](const auto& one) { return one.second; })->first;
            selection_.widenings.push_back(std::move(widening));
        }
        std::ranges::stable_sort(selection_.widenings, std::greater(), &Widening::tests);
    }

private:
    [[nodiscard]] bool is_power(NodeId id) const { return graph_.nodes()[id].fact == Fact::Has; }

    std::optional<std::uint32_t> step_of(NodeId id) {
        const auto [place, is_new] = steps_.try_emplace(id);
        if (is_new) {
            const auto& node = graph_.nodes()[id];
            if (Step step{label_of(program_, node)}; !step.text.empty()) {
                if (node.fact == Fact::Runs) {
                    step.assembly = to_path(node.unit->image->path());
                    step.method = node.subject;
                }
                place->second = static_cast<std::uint32_t>(selection_.steps.size());
                selection_.steps.push_back(std::move(step));
            }
        }
        return place->second;
    }

    Program& program_;
    const Graph& graph_;
    Selection& selection_;
    std::unordered_map<NodeId, std::optional<std::uint32_t>> steps_;
    std::map<std::string_view, std::map<NodeId, std::size_t>> sources_;
};

/// Takes a search for each change.
void add_all_reasons(const Graph& graph, std::span<const NodeId> tests,
                     const std::unordered_map<NodeId, std::string>& reasons, std::span<TestChoice> choices) {
    std::map<std::string, std::vector<NodeId>> nodes_by_reason;
    for (const auto& [node, reason] : reasons) {
        nodes_by_reason[reason].push_back(node);
    }
    if (constexpr std::size_t most_searches = 16; nodes_by_reason.size() > most_searches) {
        return;
    }
    for (const auto& [reason, nodes] : nodes_by_reason) {
        const auto findings = search(graph, tests, nodes);
        for (std::size_t index = 0; index < findings.size(); ++index) {
            if (!findings[index].chain.empty()) {
                choices[index].all_reasons.push_back(reason);
            }
        }
    }
}

/// Only a search of its own shows that a recording rules a method out for all tests,
/// so that is done for a few.
void mark_unreached(const Graph& graph, std::span<const NodeId> tests,
                    std::span<const ChangeSet::Changed> facts, std::span<const NodeId> nodes,
                    std::span<const Finding> findings, Selection& selection) {
    const auto is_empty = [](const Finding& finding) { return finding.chain.empty(); };
    std::size_t searches_left = 16;
    for (std::size_t index = 0; index < facts.size(); ++index) {
        const auto& spared = facts[index].spared;
        if (!facts[index].listed) {
            continue;
        }
        auto& is_unreached = selection.changes.at(*facts[index].listed).is_unreached =
            !graph.may_hold(nodes[index]);
        if (!is_unreached && searches_left > 0 && !spared.empty() &&
            std::ranges::all_of(findings, [&](const Finding& one) {
                return is_empty(one) || one.chain.back() != nodes[index];
            })) {
            --searches_left;
            is_unreached =
                std::ranges::all_of(search(graph, tests, nodes.subspan(index, 1), {&spared, 1}), is_empty);
        }
    }
}

}  // namespace

void select_by_reach(Program& program, const Suite& suite, ChangeSet& changes, const SelectOptions& options,
                     std::span<TestChoice> choices, Selection& selection) {
    std::size_t methods = 0;
    for (const auto* unit : program.own()) {
        methods += unit->image->metadata().count(Table::MethodDef);
    }
    Graph graph(methods);
    const auto tests = Rules(program, suite, changes.mentions(), graph).grow();
    std::vector<NodeId> changed;
    std::unordered_map<NodeId, std::string> reasons;
    std::vector<Bits> spared;
    std::unordered_map<NodeId, std::vector<const ChangeSet::Changed*>> causes;
    const auto facts = changes.facts();
    for (const auto& one : facts) {
        const auto id = changed.emplace_back(graph.node(one.fact.fact, one.fact.unit, one.fact.subject));
        reasons.emplace(id, one.reason);
        causes[id].push_back(&one);
        spared.push_back(one.spared);
    }
    const auto findings = search(graph, tests, changed, spared);

    if (options.chains) {
        mark_unreached(graph, tests, facts, changed, findings, selection);
    }

    Wording wording(program, graph, selection);
    for (std::size_t index = 0; index < findings.size(); ++index) {
        const auto& [chain, needs_power] = findings[index];
        auto& choice = choices[index];
        if (chain.empty() || choice.selected) {
            continue;
        }
        choice.selected = true;
        choice.reason = (*std::ranges::find_if(causes.at(chain.back()), [&](const auto* one) {
                            return !one->spared.has(index);
                        }))->reason;
        choice.widening = needs_power ? wording.count_widening(chain) : "";
        if (options.chains) {
            choice.chain = wording.steps_of(chain);
        }
    }
    wording.list_widenings();
    if (options.all_reasons) {
        add_all_reasons(graph, tests, reasons, choices);
    }
}

}  // namespace testtrace
