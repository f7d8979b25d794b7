#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace testtrace {

/// Folds ASCII letters only.
std::string lower_case(std::string_view text);

/// Drops spaces, tabs and line ends from both sides.
std::string_view trim(std::string_view text);

/// The trimmed parts between any of `separators`, without the empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// The trimmed lines of a text file, without blank ones and without a UTF-8 byte order mark.
std::vector<std::string_view> lines_of(std::string_view text);

/// Whether all of `text` matches: `*` stands for any run of characters and `?` for one. Ignores ASCII case.
bool matches_wildcard(std::string_view pattern, std::string_view text);

template <typename Patterns = std::initializer_list<std::string_view>>
bool matches_any(const Patterns& patterns, std::string_view text) {
    return std::ranges::any_of(patterns, [&](std::string_view one) { return matches_wildcard(one, text); });
}

/// The same for patterns with spaces between them.
bool matches_any_word(std::string_view patterns, std::string_view text);

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

inline bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices) {
    return std::ranges::find(choices, text) != choices.end();
}

}  // namespace testtrace
