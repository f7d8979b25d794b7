#include "supervise/investigation.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "support/text.h"

namespace testtrace {
namespace {

constexpr auto* no_result = "the runner gave no result for it";

/// A process that hung or died with several tests in it.
struct Incident {
    Result fate;
    Entries running;
    std::set<const Entry*> candidates;
};

std::string describe(const Incident& incident) {
    constexpr std::size_t most_names = 3;
    const auto& fate = incident.fate;
    auto text =
        fmt::format("a test process {}: {}.", fate.outcome == Outcome::Hung ? "hung" : "died", fate.message);
    if (incident.candidates.empty()) {
        text += " All its tests had their results, so look at what runs after them.";
    } else {
        text += " No test does that alone; `testtrace isolate` looks for tests that do it together.";
    }
    for (const auto* entry :
         std::span(incident.running).first(std::min(incident.running.size(), most_names))) {
        text += "\nLast seen running: " + entry->name;
    }
    return std::string(trim(text + "\n" + fate.stack + fate.output));
}

class Investigation {
public:
    Investigation(Entries tests, Ledger& ledger, const Try& run)
        : pending_(std::move(tests)), ledger_(ledger), run_(run) {}

    void conduct() {
        try {
            // What hung or crashed last time probably will again, and would take the others with it.
            for (auto* entry : Entries(pending_)) {
                if (entry->last_outcome > Outcome::Failed && is_pending(entry)) {
                    probe({entry}, entry->last_outcome, false);
                }
            }
            for (auto evidence = Evidence::Output; !pending_.empty(); evidence = Evidence::Trail) {
                run_pending(evidence);
            }
        } catch (const OutOfRestarts&) {
            give_up("the run had used up its restarts (--max-restarts)", [](const Entry*) { return true; });
        }
        for (const auto& incident : incidents_) {
            const auto explains = [&](const Entry* culprit) { return incident.candidates.contains(culprit); };
            if (std::ranges::none_of(culprits_, explains)) {
                ledger_.add_problem(Code::NoCulprit, describe(incident));
            }
        }
    }

private:
    [[nodiscard]] bool is_pending(const Entry* entry) const {
        return std::ranges::find(pending_, entry) != pending_.end();
    }

    Attempt attempt(const Entries& batch, Evidence evidence, bool is_restart) {
        if (is_restart) {
            ledger_.take_restart();
        }
        auto attempt = run_(batch, evidence);
        std::set<const Entry*> done(batch.begin(), batch.end());
        for (const auto* entry : attempt.unfinished) {
            done.erase(entry);
        }
        for (const auto* entry : done) {
            sound_classes_.insert(entry->test.type);
        }
        std::erase_if(pending_, [&](const Entry* entry) { return done.contains(entry); });
        return attempt;
    }

    template <typename Predicate>
    void give_up(const std::string& reason, Predicate applies) {
        std::erase_if(pending_, [&](Entry* entry) {
            if (!applies(entry)) {
                return false;
            }
            // Rows that did fail must stay failed.
            if (!entry->result || !is_fault(entry->result->outcome)) {
                ledger_.record(*entry, {.message = reason});
            }
            return true;
        });
    }

    void run_pending(Evidence evidence) {
        const auto batch = pending_;
        const bool is_first = evidence == Evidence::Output;
        const auto outcome = attempt(batch, evidence, !is_first);
        if (!outcome.fate) {
            // A runner that ends in good order and leaves tests out gets a second chance with those alone.
            if (!is_first && outcome.unfinished.size() == batch.size()) {
                give_up(no_result, [](const Entry*) { return true; });
            }
        } else if (batch.size() == 1 && !is_first) {
            judge(*batch.front(), outcome);
        } else {
            investigate(outcome, is_first);
        }
        confirm_starved(outcome.starved);
    }

    void investigate(const Attempt& outcome, bool is_first) {
        const auto& fate = *outcome.fate;
        record_incident(outcome);
        if (outcome.unfinished.empty() && outcome.suspects.empty()) {
            return;
        }
        ledger_.remark(fmt::format("a test process {} ({}); looking for the test",
                                   fate.outcome == Outcome::Hung ? "hung" : "died", fate.message));
        // A first crash with no stack trace is tried again, since only a later process leaves a trail.
        if (!outcome.suspects.empty() || !is_first || fate.outcome == Outcome::Hung) {
            hunt(outcome);
        }
    }

    void record_incident(const Attempt& outcome) {
        auto& incident = incidents_.emplace_back(Incident{*outcome.fate, outcome.running});
        incident.candidates.insert(outcome.unfinished.begin(), outcome.unfinished.end());
        incident.candidates.insert(outcome.suspects.begin(), outcome.suspects.end());
    }

    /// Returns at the first culprit.
    bool hunt(const Attempt& outcome) {
        constexpr std::size_t growth = 4;
        const auto fate = outcome.fate->outcome;
        std::span rest(outcome.suspects.empty() ? outcome.unfinished : outcome.suspects);
        // With nothing to go by, halving is fastest. But a fixture fails for every half, and a hang is dear.
        const bool is_blind = outcome.suspects.empty() && !outcome.failed_in_set_up && fate != Outcome::Hung;
        for (auto size = is_blind ? rest.size() : 1; !rest.empty();
             size = std::min(size * growth, rest.size())) {
            const auto group = rest.first(std::min(size, (rest.size() + 1) / 2));
            rest = rest.subspan(group.size());
            if (probe({group.begin(), group.end()}, fate, true)) {
                return true;
            }
        }
        return false;
    }

    bool probe(const Entries& group, Outcome fate, bool is_restart) {
        const bool wants_stacks = fate == Outcome::Hung && group.size() == 1;
        const auto outcome = attempt(group, wants_stacks ? Evidence::Stacks : Evidence::Trail, is_restart);
        if (!outcome.fate) {
            // Or it would be a suspect again and again.
            if (group.size() == 1 && !outcome.unfinished.empty()) {
                give_up(no_result, [&](const Entry* entry) { return entry == group.front(); });
            }
            return false;
        }
        if (group.size() == 1) {
            return judge(*group.front(), outcome);
        }
        record_incident(outcome);
        return hunt(outcome);
    }

    /// The test was alone in a process that hung or died. Returns whether the search is over.
    bool judge(Entry& entry, const Attempt& outcome) {
        if (outcome.unfinished.empty() && outcome.suspects.empty()) {
            record_incident(outcome);
            return false;
        }
        culprits_.push_back(&entry);
        std::erase(pending_, &entry);
        auto verdict = *outcome.fate;
        if (outcome.prerequisite != nullptr) {
            verdict = {.message = fmt::format("it waits for {}: {}", outcome.prerequisite->name,
                                              name_of(verdict.outcome))};
        } else if (outcome.failed_in_set_up) {
            verdict.message += ", in set-up: the test's own method was never called";
        }
        ledger_.record(entry, std::move(verdict));
        if (outcome.failed_in_set_up && outcome.prerequisite == nullptr) {
            skip_broken_set_up(entry, outcome.fate->outcome);
        }
        return true;
    }

    /// A fixture fails for each of its tests, and each would cost a process and perhaps a time limit.
    void skip_broken_set_up(const Entry& entry, Outcome fate) {
        const auto& type = entry.test.type;
        const auto reason = [&](std::string_view scope) {
            return fmt::format("the set-up of its {} does not get through: {}", scope, name_of(fate));
        };
        if (++set_up_failures_[type] > 1 && !sound_classes_.contains(type)) {
            give_up(reason("class"), [&](const Entry* other) { return other->test.type == type; });
        }
        if (constexpr std::size_t enough_classes = 3;
            set_up_failures_.size() >= enough_classes && sound_classes_.empty()) {
            give_up(reason("assembly"), [](const Entry*) { return true; });
        }
    }

    /// One that has memory enough alone still failed, but is not the one that took it.
    void confirm_starved(const Entries& starved) {
        for (auto* entry : starved) {
            auto failure = *entry->result;
            if (!probe({entry}, Outcome::OutOfMemory, true) && !is_fault(entry->result->outcome)) {
                failure.message += "\nAlone, it has enough memory.";
                ledger_.record(*entry, std::move(failure));
            }
        }
    }

    Entries pending_;
    Ledger& ledger_;
    const Try& run_;

    std::vector<Incident> incidents_;
    std::vector<const Entry*> culprits_;
    std::set<std::string> sound_classes_;  ///< Those of which a test has had a result.
    std::map<std::string, int> set_up_failures_;
};

}  // namespace

void see_through(Entries tests, Ledger& ledger, const Try& run) {
    Investigation(std::move(tests), ledger, run).conduct();
}

}  // namespace testtrace
