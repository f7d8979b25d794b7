#include "support/text.h"

#include <doctest/doctest.h>

#include <cctype>
#include <random>

namespace testtrace {
namespace {

bool matches_by_definition(std::string_view pattern, std::string_view text) {
    if (pattern.starts_with('*')) {
        return matches_by_definition(pattern.substr(1), text) ||
               (!text.empty() && matches_by_definition(pattern, text.substr(1)));
    }
    if (pattern.empty() || text.empty()) {
        return pattern.empty() && text.empty();
    }
    return (pattern[0] == '?' || std::tolower(pattern[0]) == std::tolower(text[0])) &&
           matches_by_definition(pattern.substr(1), text.substr(1));
}

TEST_CASE("wildcards: they agree with their definition on random text") {
    std::mt19937 random(1);
    const auto word = [&](std::string_view letters) {
        std::string text(random() % 7, ' ');
        std::ranges::generate(text, [&] { return letters[random() % letters.size()]; });
        return text;
    };
    int matches = 0;
    for (int round = 0; round < 20000; ++round) {
        const auto pattern = word("aAb**?");
        const auto text = word("aaBb*");
        INFO(pattern, " on ", text);
        const bool expected = matches_by_definition(pattern, text);
        REQUIRE(matches_wildcard(pattern, text) == expected);
        matches += expected ? 1 : 0;
    }
    CHECK(matches > 2000);
}

TEST_CASE("wildcards: many stars do not make a mismatch slow") {
    CHECK_FALSE(matches_wildcard("*a*a*a*a*a*a*a*a*a*a*a*a*b", std::string(5000, 'a')));
}

}  // namespace
}  // namespace testtrace
