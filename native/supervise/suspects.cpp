#include "supervise/suspects.h"

#include <algorithm>
#include <ranges>
#include <unordered_set>

#include "supervise/evidence.h"

namespace testtrace {
namespace {

/// Exact matches, and after them the looser ones.
Entries entries_in(std::span<const std::string> frames, const Entries& entries) {
    const auto cases = cases_of(entries);
    Entries found;
    for (const auto match : {Match::Exact, Match::AnyClass}) {
        for (const auto index : tests_in(frames, cases, match)) {
            found.push_back(entries[index]);
        }
    }
    return found;
}

const Entry* last_called(std::span<const std::string> trail, const Module& module) {
    std::vector<const TestCase*> cases;
    std::ranges::transform(module.tests, std::back_inserter(cases),
                           [](const Entry& entry) { return &entry.test; });
    const auto called = tests_in(trail, cases, Match::Exact);
    return called.empty() ? nullptr : &module.tests[called.back()];
}

void judge_set_up(Attempt& attempt, std::span<const std::string> trail, const Entries& batch,
                  const Module& module) {
    const auto cases = cases_of(batch);
    const auto* called = last_called(trail, module);
    // If some test was called under its own name, a namesake in another class proves nothing.
    const bool was_entered =
        !tests_in(trail, cases, called == nullptr ? Match::AnyClass : Match::Exact).empty();
    const bool has_names =
        std::ranges::none_of(cases, [](const TestCase* test) { return test->method.empty(); });
    attempt.failed_in_set_up =
        !trail.empty() && has_names && !was_entered && attempt.unfinished.size() == batch.size();
    attempt.prerequisite = attempt.failed_in_set_up ? called : nullptr;
}

}  // namespace

std::vector<const TestCase*> cases_of(const Entries& entries) {
    std::vector<const TestCase*> cases(entries.size());
    std::ranges::transform(entries, cases.begin(), [](const Entry* entry) { return &entry->test; });
    return cases;
}

void name_suspects(Attempt& attempt, const Host& host, const Entries& batch, const Module& module) {
    std::unordered_set<const Entry*> named(attempt.suspects.begin(), attempt.suspects.end());
    const auto add = [&](const Entries& entries) {
        std::ranges::copy_if(entries, std::back_inserter(attempt.suspects),
                             [&](const Entry* one) { return named.insert(one).second; });
    };
    const auto frames = frames_in(last_words(host.output()));
    add(entries_in(frames, attempt.unfinished));
    // A thread that a test left behind can bring the process down after that test has passed.
    for (const auto index : attempt.suspects.empty() ? tests_in(frames, cases_of(batch), Match::Exact)
                                                     : std::vector<std::size_t>()) {
        add({batch[index]});
    }

    auto trail = host.trail();
    judge_set_up(attempt, trail, batch, module);
    if (attempt.fate->outcome != Outcome::Hung) {
        std::ranges::reverse(trail);
        add(entries_in(trail, attempt.unfinished));
    }
}

std::string stack_of_hang(const std::vector<std::vector<std::string>>& threads, const Entries& batch) {
    const auto cases = cases_of(batch);
    const auto is_in_test = [&](const std::string& frame) {
        return !tests_in({&frame, 1}, cases, Match::AnyClass).empty() ||
               std::ranges::any_of(cases, [&](const TestCase* test) {
                   return !test->type.empty() && frame.starts_with(test->type);
               });
    };
    std::string text;
    for (const auto& frames : threads) {
        // The runner's own frames, below the test's, say nothing.
        const auto outermost = std::ranges::find_if(frames.rbegin(), frames.rend(), is_in_test).base();
        text += outermost != frames.begin() && !text.empty() ? "--- another thread ---\n" : "";
        for (const auto& frame : std::ranges::subrange(frames.begin(), outermost)) {
            text.append("   at ").append(frame).append("\n");
        }
    }
    return text;
}

}  // namespace testtrace
