#include "report/history_text.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <cmath>

#include "history/trends.h"
#include "report/explanation.h"
#include "report/run_text.h"
#include "report/summary.h"

namespace testtrace {
namespace {

constexpr std::size_t bar_width = 30;
constexpr std::size_t most_slow_tests = 10;

Tally tally_of(const PastRun& run) {
    Tally tally{.problems = run.problems};
    for (const auto& [label, module] : run.modules) {
        for (const auto& [name, test] : module.tests) {
            ++tally.counts[test.result.outcome];
        }
    }
    return tally;
}

/// What is more than nothing gets a cell, so that one failure among thousands shows.
std::size_t cells_for(double part, double whole) {
    return part <= 0 ? 0 : static_cast<std::size_t>(std::ceil(part / whole * bar_width));
}

std::string repeated(std::string_view cell, std::size_t count) {
    std::string text;
    while (count-- > 0) {
        text += cell;
    }
    return text;
}

std::string run_line(const PastRun& run, const Tally& tally, std::size_t most_tests, bool colour) {
    const auto cells = [&](std::size_t tests) {
        return cells_for(static_cast<double>(tests), static_cast<double>(most_tests));
    };
    const auto all = cells(tally.total());
    const auto bad = cells(tally.bad());
    return fmt::format("  {:%Y-%m-%d %H:%M}  {}{}{}  {:>11}  {}\n",
                       fmt::localtime(static_cast<std::time_t>(run.header.time)),
                       tinted(repeated("█", all - bad), Outcome::Passed, colour),
                       tinted(repeated("░", bad), Outcome::Failed, colour), std::string(bar_width - all, ' '),
                       run.duration ? duration_text(*run.duration) : "unfinished", tally.text());
}

/// The module's name is only noise where there is one.
std::string qualified(const std::string& test, const std::string& module, const Trends& trends) {
    return printable(trends.modules.size() > 1 ? test + " in " + module : test);
}

std::string slowest_tests(const Trends& trends) {
    std::vector<std::pair<Seconds, std::string>> tests;
    for (const auto& [label, module] : trends.modules) {
        for (const auto& [name, test] : module.tests) {
            tests.emplace_back(test.last_duration, qualified(name, label, trends));
        }
    }
    std::ranges::sort(tests, std::greater());
    tests.resize(std::min(tests.size(), most_slow_tests));
    std::string text = tests.empty() ? "" : "\nSlowest tests\n";
    for (const auto& [duration, name] : tests) {
        const auto cells = cells_for(duration.count(), tests.front().first.count());
        text += fmt::format("  {:>11}  {}{}  {}\n", duration_text(duration), repeated("█", cells),
                            std::string(bar_width - cells, ' '), name);
    }
    return text;
}

std::string flaky_tests(const Trends& trends) {
    std::map<std::string, std::size_t> turns;
    for (const auto& turn : trends.turns) {
        if (turn.is_flaky()) {
            ++turns[qualified(turn.test, turn.module, trends)];
        }
    }
    std::string text =
        turns.empty() ? "" : "\nFlaky tests, whose outcome changed while nothing that they can reach did\n";
    for (const auto& [name, count] : turns) {
        text += fmt::format("  {} ({})\n", name, counted(count, "time"));
    }
    return text;
}

}  // namespace

std::string describe_statistics(std::span<const PastRun> runs, std::size_t count, bool colour) {
    const auto shown = runs.last(std::min(count, runs.size()));
    std::vector<Tally> tallies;
    std::size_t most_tests = 0;
    for (const auto& run : shown) {
        most_tests = std::max(most_tests, tallies.emplace_back(tally_of(run)).total());
    }
    auto text = fmt::format("The last {} of {}\n", shown.size(), counted(runs.size(), "run"));
    for (std::size_t index = 0; index < shown.size(); ++index) {
        text += run_line(shown[index], tallies[index], most_tests, colour);
    }
    const auto trends = trends_of(runs);
    return text + slowest_tests(trends) + flaky_tests(trends);
}

std::string describe_turns(std::span<const PastRun> runs, bool colour) {
    const auto trends = trends_of(runs);
    // A run in which nothing had to run hides nothing.
    while (!runs.empty() && tally_of(runs.back()).total() == 0) {
        runs = runs.first(runs.size() - 1);
    }
    std::string broken;
    std::string fixed;
    std::string flaky;
    for (const auto& turn : trends.turns) {
        if (turn.run + 1 != runs.size()) {
            continue;
        }
        auto& text = turn.is_flaky() ? flaky : (is_fault(turn.after) ? broken : fixed);
        text += fmt::format("  {}: {}, now {}\n", qualified(turn.test, turn.module, trends),
                            name_of(turn.before), name_of(turn.after));
        for (const auto& change : turn.changes) {
            text += fmt::format("      {}\n", printable(change));
        }
    }
    const auto section = [&](std::string_view title, Outcome tint, const std::string& lines) {
        return lines.empty() ? "" : tinted(title, tint, colour) + "\n" + lines;
    };
    return section("Broken", Outcome::Failed, broken) + section("Fixed", Outcome::Passed, fixed) +
           section("Flaky: nothing that they can reach has changed", Outcome::Skipped, flaky);
}

}  // namespace testtrace
