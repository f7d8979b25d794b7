#include "supervise/attempt.h"

#include <fmt/format.h>

#include <unordered_map>

#include "supervise/evidence.h"
#include "supervise/suspects.h"
#include "support/text.h"

namespace testtrace {
namespace {

using Clock = std::chrono::steady_clock;

bool lacked_memory(const Result& result) {
    return result.outcome == Outcome::Failed &&
           matches_any(
               {"*OutOfMemoryException:*", "*OutOfMemoryException :*", "*OutOfMemoryException' was thrown*"},
               result.message);
}

class Watch {
public:
    Watch(Host& host, const Entries& batch, Ledger& ledger)
        : host_(host), batch_(batch), ledger_(ledger), module_(ledger.module()) {
        for (auto* entry : batch) {
            states_[entry->test.id].entry = entry;
        }
    }

    Attempt run(const std::function<void()>& while_stuck) {
        while (!is_finished_ && !attempt_.fate) {
            for (auto& event : host_.next_events()) {
                take(std::move(event));
            }
            ledger_.tick();
            if (!is_finished_) {
                check_life();
            }
            if (!is_finished_ && !attempt_.fate) {
                check_clocks(while_stuck);
            }
        }
        if (is_finished_) {
            ledger_.note_pause(longest_pause_);
            shut_down();
        }
        settle();
        return std::move(attempt_);
    }

private:
    struct State {
        Entry* entry = nullptr;
        std::optional<Result> result;
        Clock::time_point ended;
        bool has_rows = false;  ///< It reports several results, and only the end of the run tells the last.
    };
    struct Running {
        Entry* entry;
        Clock::time_point since;
    };

    [[nodiscard]] Seconds silence() const { return Clock::now() - last_event_; }

    void take(Event event) {
        longest_pause_ = std::max(longest_pause_, running_.empty() ? silence() : Seconds());
        last_event_ = Clock::now();
        is_under_way_ |=
            event.kind == Event::Began || event.kind == Event::Started || event.kind == Event::Ended;
        is_finished_ |= event.kind == Event::Finished;
        const auto state = states_.find(event.test.id);
        if (event.kind == Event::Complaint) {
            ledger_.add_complaint(event.result.message);
        } else if (event.kind == Event::Started && state != states_.end()) {
            stop_clock(state->second.entry);
            running_.push_back({state->second.entry, last_event_});
            ledger_.start(*state->second.entry);
        } else if (event.kind == Event::Ended && state != states_.end()) {
            end(state->second, event);
        } else if (event.kind == Event::Ended) {
            strays_.push_back(std::move(event));
        }
    }

    void stop_clock(const Entry* entry) {
        std::erase_if(running_, [&](const Running& one) { return one.entry == entry; });
    }

    void end(State& state, Event& event) {
        stop_clock(state.entry);
        const bool is_row = event.test.title != state.entry->test.title;
        if (is_row && is_fault(event.result.outcome)) {
            event.result.message.insert(0, event.test.title + ": ");
        }
        if (lacked_memory(event.result) && batch_.size() == 1) {
            event.result.outcome = Outcome::OutOfMemory;
        } else if (lacked_memory(event.result)) {
            attempt_.starved.push_back(state.entry);
        }
        state.has_rows |= is_row || state.result.has_value();
        state.ended = last_event_;
        if (state.result) {
            state.result->add(event.result);
        } else {
            state.result = std::move(event.result);
        }
        ledger_.record(*state.entry, *state.result);
    }

    void check_life() {
        if (const auto status = host_.status()) {
            attempt_.fate = autopsy(host_.output(), status);
        } else if (module_.launch.delegates && silence() > Seconds(0.25)) {
            // The host may still be passing on what its child sent, so silence comes first.
            const bool has_said_so = !last_words(host_.output()).empty();
            if ((has_said_so || (is_under_way_ && silence() > Seconds(2))) && host_.test_process() == 0) {
                attempt_.fate = autopsy(host_.output(), std::nullopt);
            }
        }
    }

    void check_clocks(const std::function<void()>& while_stuck) {
        const auto share = [](Seconds spent, Seconds limit) {
            return limit == Seconds() ? 0 : spent / limit;
        };
        const auto used = [&, now = Clock::now()](const Running& one) {
            return share(now - one.since, one.entry->limit);
        };
        const auto worst = std::ranges::max_element(running_, {}, used);
        const double most = running_.empty() ? share(silence(), module_.pause_limit) : used(*worst);
        if (most > 1) {
            hang(running_.empty() ? fmt::format("nothing happened for {:.3g} s, outside any test",
                                                module_.pause_limit.count())
                                  : fmt::format("no result after {:.3g} s", worst->entry->limit.count()));
            if (!running_.empty()) {
                attempt_.fate->duration = worst->entry->limit;
                attempt_.suspects.push_back(worst->entry);
            }
        } else if (most > 0.5) {
            while_stuck();
        }
    }

    void hang(std::string message) {
        attempt_.fate = {
            .outcome = Outcome::Hung, .message = std::move(message), .output = tail_of(host_.output())};
        attempt_.fate->stack = stack_of_hang(host_.stacks(), batch_);
    }

    /// VSTest ends a host that lingers, and says nothing. On the platform, `dotnet test` would wait forever.
    void shut_down() {
        const bool may_linger = module_.launch.runner == Runner::VSTest;
        host_.dismiss(may_linger ? Seconds(2) : module_.pause_limit);
        const auto status = host_.status();
        if (!status && !may_linger) {
            hang(fmt::format("the process had not ended {:.3g} s after its last test",
                             module_.pause_limit.count()));
        } else if (status && (*status > signalled_status || *status < 0) && !may_linger) {
            attempt_.fate = autopsy(host_.output(), status);
        }
    }

    /// Rows whose data differs each time have other ids than when they were listed.
    void adopt_strays() {
        for (auto& stray : strays_) {
            const bool is_listed = std::ranges::any_of(
                module_.tests, [&](const Entry& one) { return one.test.id == stray.test.id; });
            const auto sibling = std::ranges::find_if(batch_, [&](const Entry* entry) {
                return entry->test.method == stray.test.method && entry->test.type == stray.test.type &&
                       !states_[entry->test.id].result;
            });
            if (is_listed || stray.test.method.empty() || sibling == batch_.end()) {
                ledger_.record_unasked(stray.test, std::move(stray.result));
            } else {
                end(states_[(*sibling)->test.id], stray);
            }
        }
    }

    void settle() {
        adopt_strays();
        for (const auto& one : running_) {
            ledger_.abandon(*one.entry);
            attempt_.running.push_back(one.entry);
            states_[one.entry->test.id].has_rows = true;
            states_[one.entry->test.id].ended = last_event_;
        }
        for (auto* entry : batch_) {
            const auto& state = states_[entry->test.id];
            const bool may_have_more =
                !is_finished_ && state.has_rows && last_event_ - state.ended < Seconds(1);
            if (!state.result || may_have_more) {
                attempt_.unfinished.push_back(entry);
            }
        }
        if (attempt_.fate && !is_finished_) {
            name_suspects(attempt_, host_, batch_, module_);
        }
    }

    Host& host_;
    const Entries& batch_;
    Ledger& ledger_;
    const Module& module_;

    Attempt attempt_;
    std::unordered_map<std::string, State> states_;
    std::vector<Running> running_;
    std::vector<Event> strays_;
    Clock::time_point last_event_ = Clock::now();
    Seconds longest_pause_{};
    bool is_under_way_ = false;
    bool is_finished_ = false;
};

}  // namespace

Attempt watch(Host& host, const Entries& batch, Ledger& ledger, const std::function<void()>& while_stuck) {
    return Watch(host, batch, ledger).run(while_stuck);
}

}  // namespace testtrace
