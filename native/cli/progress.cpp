#include "cli/progress.h"

#include <fmt/format.h>

#include <iostream>

#include "report/explanation.h"
#include "report/summary.h"

namespace testtrace {

Progress::Progress(const Console& console)
    : console_(console), is_live_(live_columns() > 0 && console.level() != Console::Quiet) {}

void Progress::listed(Module& module) {
    std::size_t count = 0;
    for (const auto& entry : module.tests) {
        count += entry.is_planned && !entry.result ? 1 : 0;
    }
    planned_ += count;
    remark(module, "running " + counted(count, "test"));
}

void Progress::started(const Module& /*module*/, const Entry& entry) {
    abandoned(entry);
    running_.emplace_back(&entry, Clock::now());
}

void Progress::ended(const Module& /*module*/, const Entry& entry) {
    abandoned(entry);
    const auto outcome = entry.result->outcome;
    const auto [known, is_new] = outcomes_.try_emplace(&entry, outcome);
    const bool is_news = std::exchange(known->second, outcome) != outcome || is_new;
    planned_ += is_new && !entry.is_planned ? 1 : 0;
    if (is_news && (is_fault(outcome) || console_.level() == Console::Verbose)) {
        erase();
        print_answer(describe_result(entry.name, *entry.result, answers_take_colour()));
    }
}

void Progress::abandoned(const Entry& entry) {
    std::erase_if(running_, [&](const auto& one) { return one.first == &entry; });
}

void Progress::remark(const Module& module, const std::string& text) {
    erase();
    console_.note(module.label + ": " + text);
}

void Progress::tick() {
    const Seconds interval(is_live_ ? 0.1 : 15);
    if (Clock::now() - last_shown_ < interval) {
        return;
    }
    last_shown_ = Clock::now();
    if (is_live_) {
        draw();
    } else {
        console_.note(status() + (running_.empty() ? "" : "; running " + running_.front().first->name));
    }
}

std::string Progress::status() const {
    Tally tally;
    for (const auto& [entry, outcome] : outcomes_) {
        ++tally.counts[outcome];
    }
    return fmt::format("{} of {} after {}: {}", outcomes_.size(), planned_,
                       duration_text(Clock::now() - start_), tally.text());
}

void Progress::draw() {
    constexpr std::size_t bar_width = 20;
    constexpr std::size_t most_running = 4;
    const auto filled = bar_width * outcomes_.size() / std::max({planned_, outcomes_.size(), std::size_t{1}});
    std::vector lines{fmt::format("[{:<{}}] {}", std::string(filled, '#'), bar_width, status())};
    for (const auto& [entry, since] : std::span(running_).first(std::min(running_.size(), most_running))) {
        lines.push_back(
            fmt::format("  {:>8}  {}", duration_text(Clock::now() - since), printable(entry->name)));
    }
    // A line that wraps could not be erased. No character takes more columns than bytes.
    std::string text;
    for (const auto& line : lines) {
        auto size = std::min(line.size(), std::max<std::size_t>(live_columns(), 2) - 1);
        while (size > 0 && (line[size] & 0xC0) == 0x80) {
            --size;
        }
        text.append(line, 0, size).append("\n");
    }
    erase();
    std::cerr << text;
    lines_drawn_ = lines.size();
}

void Progress::erase() {
    if (lines_drawn_ > 0) {
        std::cerr << fmt::format("\r\x1B[{}A\x1B[J", std::exchange(lines_drawn_, 0));
    }
}

}  // namespace testtrace
