#include "support/text.h"

namespace testtrace {
namespace {

char lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

}  // namespace

std::string lower_case(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(), lower);
    return result;
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view blank = " \t\r\n";
    const auto first = text.find_first_not_of(blank);
    return first == std::string_view::npos ? ""
                                           : text.substr(first, text.find_last_not_of(blank) + 1 - first);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> parts;
    while (!text.empty()) {
        // A search for one character is vectorised, which matters for the long lines of a baseline.
        const auto found = separators.size() == 1 ? text.find(separators[0]) : text.find_first_of(separators);
        if (const auto part = trim(text.substr(0, found)); !part.empty()) {
            parts.push_back(part);
        }
        text.remove_prefix(found == std::string_view::npos ? text.size() : found + 1);
    }
    return parts;
}

std::vector<std::string_view> lines_of(std::string_view text) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return split(text.substr(text.starts_with(mark) ? mark.size() : 0), "\n");
}

bool matches_any_word(std::string_view patterns, std::string_view text) {
    for (std::size_t start = 0; start < patterns.size();) {
        const auto one = patterns.substr(start, patterns.find(' ', start) - start);
        if (matches_wildcard(one, text)) {
            return true;
        }
        start += one.size() + 1;
    }
    return false;
}

bool matches_wildcard(std::string_view pattern, std::string_view text) {
    // Only the latest star is ever revisited, so the work is bounded by the product of the lengths.
    std::size_t p = 0;
    std::size_t star = std::string_view::npos;
    std::size_t resume = 0;
    for (std::size_t t = 0; t < text.size();) {
        if (p < pattern.size() && pattern[p] == '*') {
            star = ++p;
            if (star == pattern.size()) {
                return true;
            }
            resume = t;
        } else if (p < pattern.size() && (pattern[p] == '?' || lower(pattern[p]) == lower(text[t]))) {
            ++p;
            ++t;
        } else if (star != std::string_view::npos) {
            p = star;
            t = ++resume;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*', p) == std::string_view::npos;
}

}  // namespace testtrace
