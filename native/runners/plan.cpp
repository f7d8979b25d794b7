#include "runners/plan.h"

#include <algorithm>
#include <unordered_set>

#include "support/error.h"
#include "support/text.h"

namespace testtrace {
namespace {

bool must_run(const TestChoice& test) {
    return test.selected && !starts_when_alone(test.name);
}

bool is_ascii(char c) {
    return static_cast<unsigned char>(c) < 0x80;
}

/// Names that .NET takes to be equal when it ignores case get the same key. So do a few others: without
/// Unicode's tables, a letter beyond ASCII stands for any other, unless its script has no case.
std::string case_key(std::string_view name) {
    std::string key;
    bool caseless = false;
    for (const char c : lower_case(name)) {
        const auto byte = static_cast<unsigned char>(c);
        const bool starts_sequence = byte >= 0xC0;
        if (starts_sequence) {
            // U+0800-0FFF (India, Thailand), U+3000-9FFF (China, Japan) and U+B000-DFFF (Korea).
            caseless = byte == 0xE0 || (byte >= 0xE3 && byte <= 0xE9) || (byte >= 0xEB && byte <= 0xED);
        }
        if (is_ascii(c) || caseless) {
            key += c;
        } else if (starts_sequence) {
            key += '?';
        }
    }
    return key;
}

/// Whether a filter has a condition that matches by what a test is, rather than by what it is not.
bool has_positive_condition(std::string_view filter) {
    for (std::size_t i = 0; i < filter.size(); ++i) {
        if ((filter[i] == '=' || filter[i] == '~') && (i == 0 || filter[i - 1] != '!')) {
            return true;
        }
    }
    // A bare word means "the name contains it", and a tree path names what it wants.
    const auto conditions = split(filter, "&|");
    return std::ranges::any_of(conditions, [](auto condition) { return !contains(condition, "!"); }) ||
           filter.starts_with('/');
}

}  // namespace

bool starts_when_alone(const TestName& test) {
    return test.explicit_only && (test.framework == Framework::NUnit || test.framework == Framework::TUnit);
}

bool has_tests_to_run(std::span<const TestChoice> tests) {
    return std::ranges::any_of(tests, must_run);
}

void require_no_explicit_request(std::span<const TestChoice> tests, std::string_view user_filter) {
    const auto found = std::ranges::find_if(
        tests, [](const TestChoice& test) { return test.selected && starts_when_alone(test.name); });
    if (found != tests.end() && has_positive_condition(user_filter)) {
        throw Error("your filter may ask for the explicit test " + found->name.full_name() +
                    ", which is affected");
    }
}

std::vector<TestName> tests_to_leave_out(std::span<const TestChoice> tests, NameMatching matching) {
    const auto key = [matching](const TestName& test) {
        return matching == NameMatching::IgnoreCase ? case_key(test.full_name()) : test.full_name();
    };
    std::unordered_set<std::string> running;
    for (const auto& test : tests) {
        if (must_run(test)) {
            running.insert(key(test.name));
        }
    }
    std::vector<TestName> left_out;
    for (const auto& test : tests) {
        if (!running.contains(key(test.name)) && is_printable_name(test.name.full_name())) {
            left_out.push_back(test.name);
        }
    }
    return left_out;
}

bool uses_framework(std::span<const TestChoice> tests, Framework framework) {
    return std::ranges::any_of(tests, [&](const auto& test) { return test.name.framework == framework; });
}

bool is_plain_name(std::string_view name) {
    return std::ranges::all_of(name, [](char c) {
        return !is_ascii(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
               c == '_' || c == '.' || c == '+';
    });
}

bool is_printable_name(std::string_view name) {
    return trim(name) == name && std::ranges::none_of(name, [](char c) { return is_ascii(c) && c < ' '; });
}

std::string backslash_escape(std::string_view text, std::string_view special) {
    std::string escaped;
    for (const char c : text) {
        if (c == '\\' || special.find(c) != std::string_view::npos) {
            escaped += '\\';
        }
        escaped += c;
    }
    return escaped;
}

}  // namespace testtrace
