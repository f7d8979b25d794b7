// A supervised run in words.
#pragma once

#include <map>
#include <span>
#include <string>

#include "supervise/isolation.h"
#include "supervise/module.h"

namespace testtrace {

struct Tally {
    std::map<Outcome, std::size_t> counts;
    std::size_t problems = 0;

    [[nodiscard]] std::size_t of(Outcome outcome) const {
        return counts.contains(outcome) ? counts.at(outcome) : 0;
    }
    [[nodiscard]] std::size_t total() const;
    [[nodiscard]] std::size_t bad() const { return total() - of(Outcome::Passed) - of(Outcome::Skipped); }
    [[nodiscard]] bool is_success() const { return bad() + problems == 0; }

    /// `10 passed, 1 hung`
    [[nodiscard]] std::string text() const;
};

Tally tally_of(std::span<const Module> modules);

/// `12 ms`, `3.4 s`, `2 min 5 s`
std::string duration_text(Seconds time);

/// In the outcome's colour, if `colour` is set.
std::string tinted(std::string_view text, Outcome outcome, bool colour);

/// `HUNG Shop.Cart.Add`, and for a bad outcome its message, stack and output below.
std::string describe_result(const std::string& name, const Result& result, bool colour);

/// The problems, the tests that did not pass, and the counts.
std::string summarize_run(std::span<const Module> modules, Seconds duration, bool colour);

std::string describe_problems(const Module& module, bool colour);
std::string describe_culprit(const Culprit& culprit, bool colour);

}  // namespace testtrace
