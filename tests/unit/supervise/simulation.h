// A module whose tests do as they are told, with no process.
#pragma once

#include <algorithm>
#include <map>
#include <string>

#include "supervise/attempt.h"

namespace testtrace {

/// Tests `0`, `1` and so on, ten to a class. They run in order.
class Simulation : public Observer {
public:
    struct Act {
        Outcome outcome{};
        std::vector<std::size_t> after;  ///< It happens only in a process that has run these.
    };

    Simulation(std::size_t count, std::size_t restarts) : ledger(module, *this, lock_, restarts) {
        std::vector<TestCase> cases;
        cases.reserve(count);
        for (std::size_t index = 0; index < count; ++index) {
            cases.push_back({std::to_string(index), std::to_string(index), "C" + std::to_string(index / 10)});
        }
        ledger.list(cases);
    }

    void listed(Module& listed_module) override {
        for (auto& entry : listed_module.tests) {
            entry.is_planned = true;
            tests.push_back(&entry);
        }
    }

    [[nodiscard]] Outcome outcome(std::size_t index) const {
        return module.tests[index].result.value().outcome;
    }

    /// A crash loses every result of its process, and leaves no evidence: the worst that a runner does.
    Attempt attempt(const Entries& batch, Evidence /*evidence*/) {
        ++processes;
        std::map<Entry*, Outcome> results;
        for (auto* entry : batch) {
            const auto act = acts.find(std::stoul(entry->test.id));
            const bool applies = act != acts.end() && std::ranges::all_of(act->second.after, [&](auto index) {
                                     return results.contains(tests[index]);
                                 });
            results[entry] = applies ? act->second.outcome : Outcome::Passed;
            if (is_crash(results[entry])) {
                return {.fate = Result{results[entry]}, .unfinished = batch};
            }
        }
        Attempt attempt;
        for (const auto& [entry, result] : results) {
            if (result == Outcome::NotRun) {
                attempt.unfinished.push_back(entry);
            } else {
                ledger.record(*entry, {result});
            }
        }
        return attempt;
    }

    Try run = std::bind_front(&Simulation::attempt, this);
    Module module;
    Ledger ledger;
    Entries tests;
    std::map<std::size_t, Act> acts;
    std::size_t processes = 0;

private:
    std::mutex lock_;
};

}  // namespace testtrace
