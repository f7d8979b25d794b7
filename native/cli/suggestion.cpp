#include "cli/suggestion.h"

#include <numeric>
#include <utility>

#include "support/text.h"

namespace testtrace {
namespace {

/// How many characters must be added, dropped or replaced.
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char c : from) {
        auto diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const auto replaced = diagonal + (c == to[i - 1] ? 0 : 1);
            diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
        }
    }
    return row.back();
}

}  // namespace

std::string suggest(std::string_view word, std::span<const std::string> choices) {
    constexpr std::size_t shortest_prefix = 4;
    const auto typed = lower_case(word);
    const auto distance = [&](const std::string& choice) {
        const auto known = lower_case(choice);
        return typed.size() >= shortest_prefix && known.starts_with(typed) ? 1 : edit_distance(typed, known);
    };
    const auto best = std::ranges::min_element(choices, {}, distance);
    const bool is_close =
        best != choices.end() && distance(*best) <= std::clamp<std::size_t>((typed.size() + 2) / 3, 1, 3);
    return is_close ? "; did you mean " + *best + "?" : "";
}

std::string listed(std::span<const std::string> choices) {
    std::string text;
    for (const auto& choice : choices) {
        text.append(text.empty() ? "" : ", ").append(choice);
    }
    return text;
}

}  // namespace testtrace
