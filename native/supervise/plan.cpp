#include "supervise/plan.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "support/balance.h"
#include "support/text.h"

namespace testtrace {
namespace {

/// A test may take this many times as long as it ever has.
constexpr double stretch = 3;

Seconds expected_time(const Entries& tests) {
    return std::accumulate(tests.begin(), tests.end(), Seconds(),
                           [](Seconds sum, const Entry* entry) { return sum + entry->expected; });
}

void apply_experience(Entry& entry, Seconds timeout, const Experience& experience) {
    constexpr Seconds unknown_duration(0.01);
    constexpr Seconds least_duration(0.0005);
    const auto past = experience.tests.find(entry.name);
    const bool is_known = past != experience.tests.end();
    entry.last_outcome = is_known ? past->second.last_outcome : Outcome::Passed;
    entry.expected = is_known ? std::max(past->second.last_duration, least_duration) : unknown_duration;
    entry.limit =
        is_known && timeout != Seconds() ? std::max(timeout, stretch * past->second.longest) : timeout;
}

/// As in the runners, explicit tests run if a filter matches nothing else, or if xUnit is told to run them.
void leave_out_explicit(Module& module, const Wishes& wishes) {
    const auto& launch = module.launch;
    const bool is_alone = (launch.is_filtered || !wishes.filter.empty() || !wishes.last_outcomes.empty()) &&
                          std::ranges::none_of(module.tests, [](const Entry& one) {
                              return one.is_planned && !one.is_explicit;
                          });
    const bool is_asked =
        std::ranges::any_of(launch.command,
                            [](const auto& word) { return word.starts_with("--explicit"); }) ||
        contains(launch.settings, "<Explicit>");
    for (auto& entry : module.tests) {
        entry.is_explicit &= !is_asked;
        entry.is_planned &= is_alone || !entry.is_explicit;
    }
}

/// NUnit reports a renamed case that is inherited under the class that declares it,
/// which may have tests of its own.
bool is_surely(const TestCase& test, const TestName& name) {
    return name.framework != Framework::NUnit || test.path.starts_with(test.type + ".") ||
           test.path.starts_with(test.type + "(");
}

/// Classes stay whole, since they share fixtures, unless one is more than a fair share. Tests that
/// depend on each other always stay together.
std::vector<Entries> pieces_of(const Entries& tests, Seconds fair_share) {
    std::map<std::string_view, Entries> classes;
    Entries linked;
    for (auto* entry : tests) {
        (entry->is_linked ? linked : classes[entry->test.type]).push_back(entry);
    }
    std::vector<Entries> pieces(linked.empty() ? 0 : 1, linked);
    for (auto& [type, members] : classes) {
        if (expected_time(members) <= fair_share * 1.1) {
            pieces.push_back(std::move(members));
        } else {
            std::ranges::transform(members, std::back_inserter(pieces),
                                   [](Entry* entry) { return Entries{entry}; });
        }
    }
    return pieces;
}

}  // namespace

Seconds pause_limit(Seconds timeout, const Experience& experience) {
    // However short the limit for a test is, .NET needs its time to start on a busy machine.
    constexpr Seconds least(15);
    return timeout == Seconds() ? timeout
                                : std::max({least, 2 * timeout, stretch * experience.longest_pause});
}

void plan_tests(Module& module, const Wishes& wishes, std::span<const TestChoice> choices,
                const Experience& experience) {
    if (module.tests.empty() && !choices.empty() && !module.launch.is_filtered) {
        module.problems.push_back(
            {Code::TestsNotListed, "it has tests, but the runner lists none; is its adapter missing?"});
    }
    std::unordered_map<std::string, const TestChoice*> by_method;
    for (const auto& choice : choices) {
        by_method.emplace(choice.name.full_name(), &choice);
    }
    const auto allows = [](const auto& list, const auto& value) {
        return list.empty() || std::ranges::find(list, value) != list.end();
    };
    for (auto& entry : module.tests) {
        apply_experience(entry, wishes.timeout, experience);
        entry.is_planned = wishes.filter.matches(entry.test) && allows(module.launch.ids, entry.test.id) &&
                           allows(wishes.last_outcomes, entry.last_outcome);
        if (const auto choice = by_method.find(entry.test.full_method()); choice != by_method.end()) {
            entry.is_explicit = choice->second->name.explicit_only;
            entry.is_linked = choice->second->is_linked;
        }
    }
    // Before the selection applies, since it must not turn a run into one of explicit tests alone.
    leave_out_explicit(module, wishes);
    for (auto& entry : module.tests) {
        if (const auto choice = by_method.find(entry.test.full_method());
            choice != by_method.end() && is_surely(entry.test, choice->second->name)) {
            entry.is_planned &= choice->second->selected;
            entry.distance = choice->second->chain.size();
        }
    }
}

std::vector<Entries> share_out(Module& module, std::size_t count) {
    Entries tests;
    for (auto& entry : module.tests) {
        if (entry.is_planned && !entry.result) {
            tests.push_back(&entry);
        }
    }
    const auto pieces = pieces_of(tests, expected_time(tests) / static_cast<double>(count));
    std::vector<double> weights(pieces.size());
    std::ranges::transform(pieces, weights.begin(),
                           [](const Entries& piece) { return expected_time(piece).count(); });
    const auto places = balance(weights, count);
    std::vector<Entries> parts(std::min(count, pieces.size()));
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        std::ranges::copy(pieces[index], std::back_inserter(parts[places[index]]));
    }
    for (auto& part : parts) {
        std::ranges::sort(part, {}, [](const Entry* entry) {
            return std::tuple(!is_fault(entry->last_outcome), entry->distance, entry);
        });
    }
    return parts;
}

Entries take_urgent(Entries& tests) {
    constexpr Seconds long_wait(5);
    const auto others =
        std::ranges::find_if(tests, [](const Entry* entry) { return !is_fault(entry->last_outcome); });
    if (expected_time({others, tests.end()}) < long_wait) {
        return {};
    }
    Entries urgent(tests.begin(), others);
    tests.erase(tests.begin(), others);
    return urgent;
}

}  // namespace testtrace
