#include "supervise/isolation.h"

#include <fmt/format.h>

#include <algorithm>

namespace testtrace {
namespace {

Entries joined(Entries first, const Entries& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Entries without(Entries entries, const Entry* unwanted) {
    std::erase(entries, unwanted);
    return entries;
}

class Isolation {
public:
    Isolation(Ledger& ledger, const Try& run) : ledger_(ledger), run_(run) {}

    std::vector<Culprit> find(Entries tests) {
        try {
            while (!tests.empty() && examine(tests)) {
            }
        } catch (const OutOfRestarts&) {
            ledger_.add_problem(Code::NoCulprit,
                                "the search used up its restarts (--max-restarts) before it was done");
        }
        return std::move(culprits_);
    }

private:
    Attempt attempt(Entries batch) {
        ledger_.take_restart();
        // The entries lie in the order in which the runner listed them.
        std::ranges::sort(batch);
        for (auto* entry : batch) {
            entry->result.reset();
        }
        return run_(batch, Evidence::Trail);
    }

    /// Runs all together. Returns true, having removed a test,
    /// if a hang or crash kept the others from running.
    bool examine(Entries& tests) {
        const auto outcome = attempt(tests);
        if (outcome.fate) {
            const auto& culprit = culprits_.emplace_back(explain_fate(tests, outcome));
            return std::erase(tests, culprit.victim) > 0;
        }
        std::vector<std::pair<Entry*, Result>> failures;
        for (auto* entry : tests) {
            if (entry->result && is_fault(entry->result->outcome)) {
                failures.emplace_back(entry, *entry->result);
            }
        }
        for (const auto* entry : outcome.unfinished) {
            ledger_.add_problem(Code::RunnerError, "the runner gave no result for " + entry->name);
        }
        for (const auto& [victim, failure] : failures) {
            fails_ = [&](const Attempt& /*outcome*/) {
                return victim->result && is_fault(victim->result->outcome);
            };
            culprits_.push_back(narrow_down({victim, failure}, {victim}, without(tests, victim)));
        }
        return false;
    }

    Culprit explain_fate(const Entries& tests, const Attempt& outcome) {
        const auto fate = outcome.fate->outcome;
        const Entry* victim = nullptr;
        fails_ = [&](const Attempt& other) {
            const bool is_alike = other.fate && other.fate->outcome == fate;
            if (const auto& named = other.suspects.empty() ? other.unfinished : other.suspects; is_alike) {
                victim = named.empty() ? nullptr : named.front();
            }
            return is_alike;
        };
        // The evidence is mostly right, and then saves half of the search.
        auto* suspect = outcome.suspects.empty() ? nullptr : outcome.suspects.front();
        auto culprit =
            narrow_down({nullptr, *outcome.fate}, suspect == nullptr ? Entries() : Entries{suspect},
                        without(tests, suspect));
        if (culprit.is_repeatable && suspect != nullptr && victim != suspect &&
            !reproduces(culprit.accomplices)) {
            culprit.accomplices.push_back(suspect);
        }
        culprit.victim = culprit.is_repeatable ? victim : suspect;
        std::erase(culprit.accomplices, culprit.victim);
        return culprit;
    }

    bool reproduces(const Entries& batch) { return !batch.empty() && fails_(attempt(batch)); }

    Culprit narrow_down(Culprit culprit, const Entries& fixed, const Entries& others) {
        ledger_.remark(fmt::format("narrowing down: {}{}", fixed.empty() ? "" : fixed.front()->name + " ",
                                   name_of(culprit.failure.outcome)));
        if (reproduces(fixed)) {
            return culprit;
        }
        culprit.accomplices = minimize(fixed, others);
        // Where tests run in parallel, the order that it takes may not come about each time.
        const auto found = joined(fixed, culprit.accomplices);
        constexpr int tries = 3;
        culprit.is_repeatable = false;
        for (int count = 0; count < tries && !culprit.is_repeatable; ++count) {
            culprit.is_repeatable = reproduces(found);
        }
        return culprit;
    }

    /// The fewest of `candidates` that it takes beside `fixed`, given that all of them are enough.
    Entries minimize(const Entries& fixed, const Entries& candidates) {
        if (candidates.size() <= 1) {
            return candidates;
        }
        const auto middle = candidates.begin() + std::ssize(candidates) / 2;
        const Entries first(candidates.begin(), middle);
        const Entries second(middle, candidates.end());
        for (const auto* half : {&first, &second}) {
            if (reproduces(joined(fixed, *half))) {
                return minimize(fixed, *half);
            }
        }
        // It takes some of each half, unless it was chance in the first place.
        if (!reproduces(joined(fixed, candidates))) {
            return {};
        }
        const auto needed = minimize(joined(fixed, second), first);
        return joined(needed, minimize(joined(fixed, needed), second));
    }

    Ledger& ledger_;
    const Try& run_;
    std::function<bool(const Attempt&)> fails_;  ///< Whether an attempt shows the failure in question.
    std::vector<Culprit> culprits_;
};

}  // namespace

std::vector<Culprit> isolate(Entries tests, Ledger& ledger, const Try& run) {
    return Isolation(ledger, run).find(std::move(tests));
}

}  // namespace testtrace
