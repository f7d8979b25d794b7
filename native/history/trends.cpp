#include "history/trends.h"

#include <algorithm>

namespace testtrace {
namespace {

/// The changes that `method` can reach, made after one run and up to another.
std::set<std::string> changes_between(std::span<const PastRun> runs, std::size_t earlier, std::size_t later,
                                      const std::string& label, const std::string& method) {
    std::set<std::string> found;
    for (const auto& run : runs.subspan(earlier + 1, later - earlier)) {
        const auto module = run.modules.find(label);
        if (module == run.modules.end()) {
            continue;
        }
        for (const auto& key : {method, std::string(every_test)}) {
            if (const auto reasons = module->second.changes.find(key);
                reasons != module->second.changes.end()) {
                found.insert(reasons->second.begin(), reasons->second.end());
            }
        }
    }
    if (runs[earlier].header.arguments != runs[later].header.arguments) {
        found.insert("the run had other options");
    }
    return found;
}

}  // namespace

Trends trends_of(std::span<const PastRun> runs) {
    Trends trends;
    std::unordered_map<const Experience::Test*, std::size_t> last_runs;
    for (std::size_t index = 0; index < runs.size(); ++index) {
        for (const auto& [label, module] : runs[index].modules) {
            auto& experience = trends.modules[label];
            experience.longest_pause = std::max(experience.longest_pause, module.longest_pause);
            for (const auto& [name, past] : module.tests) {
                const auto& [outcome, duration, message, stack, output] = past.result;
                if (outcome == Outcome::Skipped || outcome == Outcome::NotRun) {
                    continue;
                }
                auto& test = experience.tests[name];
                const auto [previous, is_new] = last_runs.try_emplace(&test, index);
                if (!is_new && is_fault(test.last_outcome) != is_fault(outcome)) {
                    trends.turns.push_back(
                        {label, name, test.last_outcome, outcome,
                         changes_between(runs, previous->second, index, label, past.method), index});
                }
                previous->second = index;
                test = {outcome, duration,
                        std::max(test.longest, outcome <= Outcome::Failed ? duration : Seconds())};
            }
        }
    }
    std::ranges::sort(trends.turns, {},
                      [](const Turn& turn) { return std::tie(turn.run, turn.module, turn.test); });
    return trends;
}

}  // namespace testtrace
