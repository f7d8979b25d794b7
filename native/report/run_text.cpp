#include "report/run_text.h"

#include <fmt/format.h>

#include "report/explanation.h"
#include "report/summary.h"
#include "support/text.h"

namespace testtrace {
namespace {

/// What tests wrote is indented, so that it cannot pass for a line of ours.
std::string indented(std::string_view text) {
    constexpr std::size_t most_lines = 60;
    const auto lines = lines_of(text);
    std::string block;
    for (const auto line : std::span(lines).first(std::min(lines.size(), most_lines))) {
        block.append(line.starts_with("at ") ? "      " : "    ").append(printable(line)).append("\n");
    }
    return lines.size() > most_lines ? block + "    ...\n" : block;
}

std::string heading(Outcome outcome, bool colour) {
    std::string word(name_of(outcome));
    std::ranges::transform(word, word.begin(),
                           [](char c) { return c == ' ' ? c : static_cast<char>(c - 'a' + 'A'); });
    return tinted(word, outcome, colour);
}

std::string details(const Result& result) {
    return indented(result.message) + indented(result.stack) +
           (trim(result.output).empty() ? "" : "    Output:\n" + indented(result.output));
}

std::string list_bad_tests(const Module& module, bool colour) {
    std::string text;
    // Tests that did not run come by the hundred, and for few reasons.
    constexpr std::size_t most_for_a_reason = 10;
    std::map<std::string_view, std::size_t> reasons;
    for (const auto* entry : module.results()) {
        const auto& result = *entry->result;
        if (is_fault(result.outcome)) {
            text += fmt::format("  {} {}\n", heading(result.outcome, colour), printable(entry->name));
        } else if (is_bad(result.outcome) && ++reasons[result.message] <= most_for_a_reason) {
            text += fmt::format("  {} {}: {}\n", heading(result.outcome, colour), printable(entry->name),
                                printable(result.message));
        }
    }
    for (const auto& [reason, count] : reasons) {
        if (count > most_for_a_reason) {
            text += fmt::format("  {} {} more: {}\n", heading(Outcome::NotRun, colour),
                                count - most_for_a_reason, printable(reason));
        }
    }
    return text;
}

}  // namespace

std::size_t Tally::total() const {
    std::size_t sum = 0;
    for (const auto& [outcome, count] : counts) {
        sum += count;
    }
    return sum;
}

std::string Tally::text() const {
    auto text = fmt::format("{} passed", of(Outcome::Passed));
    for (const auto& [outcome, count] : counts) {
        if (outcome != Outcome::Passed && count > 0) {
            text += fmt::format(", {} {}", count, name_of(outcome));
        }
    }
    return problems == 0 ? text : text + ", " + counted(problems, "problem");
}

Tally tally_of(std::span<const Module> modules) {
    Tally tally;
    for (const auto& module : modules) {
        tally.problems += module.problems.size();
        for (const auto* entry : module.results()) {
            ++tally.counts[entry->result->outcome];
        }
    }
    return tally;
}

std::string duration_text(Seconds time) {
    const double seconds = time.count();
    if (seconds < 1) {
        return fmt::format("{:.0f} ms", seconds * 1000);
    }
    const auto whole = static_cast<long long>(seconds);
    return whole < 60 ? fmt::format("{:.1f} s", seconds) : fmt::format("{} min {} s", whole / 60, whole % 60);
}

std::string tinted(std::string_view text, Outcome outcome, bool colour) {
    const auto* code = is_bad(outcome) ? "31" : (outcome == Outcome::Passed ? "32" : "33");
    return colour ? fmt::format("\x1B[{}m{}\x1B[0m", code, text) : std::string(text);
}

std::string describe_result(const std::string& name, const Result& result, bool colour) {
    const auto time = result.duration == Seconds() ? "" : " (" + duration_text(result.duration) + ")";
    return fmt::format("{} {}{}\n{}", heading(result.outcome, colour), printable(name), time,
                       is_bad(result.outcome) ? details(result) : "");
}

std::string describe_problems(const Module& module, bool colour) {
    std::string text;
    for (const auto& problem : module.problems) {
        text += fmt::format("{} {} in {}\n{}", tinted("PROBLEM", Outcome::Failed, colour), problem.label(),
                            printable(module.label), indented(problem.message));
    }
    return text;
}

std::string summarize_run(std::span<const Module> modules, Seconds duration, bool colour) {
    std::string text;
    for (const auto& module : modules) {
        text += describe_problems(module, colour);
    }
    for (const auto& module : modules) {
        if (const auto tally = tally_of({&module, 1}); tally.total() + tally.problems > 0) {
            text += fmt::format("{}: {}\n{}", printable(module.label), tally.text(),
                                list_bad_tests(module, colour));
        }
    }
    const auto tally = tally_of(modules);
    const auto verdict = tally.is_success() ? tinted("Passed", Outcome::Passed, colour)
                                            : tinted("Failed", Outcome::Failed, colour);
    return text + fmt::format("{}: {} in {}: {}\n", verdict, counted(tally.total(), "test"),
                              duration_text(duration), tally.text());
}

std::string describe_culprit(const Culprit& culprit, bool colour) {
    std::vector<std::string> names;
    std::ranges::transform(culprit.accomplices, std::back_inserter(names),
                           [](const Entry* entry) { return printable(entry->name); });
    std::string condition = "also when it runs alone";
    if (!culprit.is_repeatable) {
        condition = "once, and not when it was tried again";
    } else if (!names.empty()) {
        condition = fmt::format("{} {}", culprit.victim == nullptr ? "at its end, after" : "only after",
                                fmt::join(names, " and "));
    }
    return fmt::format("{} {}: {}\n{}", heading(culprit.failure.outcome, colour),
                       culprit.victim == nullptr ? "the test process" : printable(culprit.victim->name),
                       condition, details(culprit.failure));
}

}  // namespace testtrace
