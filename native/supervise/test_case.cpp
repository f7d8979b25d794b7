#include "supervise/test_case.h"

#include <algorithm>
#include <array>

namespace testtrace {
namespace {

constexpr auto outcome_names =
    std::to_array<std::string_view>({"skipped", "passed", "not run", "failed", "hung", "crashed",
                                     "stack overflow", "out of memory", "exited"});

void append_paragraph(std::string& text, const std::string& more) {
    text.append(text.empty() || more.empty() ? "" : "\n").append(more);
}

}  // namespace

void TestCase::complete_from_path() {
    const auto plain = path.substr(0, path.find('('));
    if (const auto dot = plain.rfind('.');
        dot != std::string::npos &&
        (method.empty() || (plain.substr(dot + 1) == method && !contains(plain, "<")))) {
        type = plain.substr(0, dot);
        method = plain.substr(dot + 1);
    }
}

std::string TestCase::name() const {
    if (type.empty() || title.starts_with(type + ".")) {
        return title;
    }
    return title.starts_with(method) ? type + "." + title : full_method() + " (" + title + ")";
}

std::string_view name_of(Outcome outcome) {
    return outcome_names.at(static_cast<std::size_t>(outcome));
}

std::optional<Outcome> outcome_named(std::string_view name) {
    const auto* found = std::ranges::find(outcome_names, name);
    return found == outcome_names.end() ? std::nullopt
                                        : std::optional(static_cast<Outcome>(found - outcome_names.begin()));
}

void Result::add(const Result& other) {
    outcome = std::max(outcome, other.outcome);
    duration += other.duration;
    append_paragraph(message, other.message);
    append_paragraph(stack, other.stack);
    append_paragraph(output, other.output);
}

}  // namespace testtrace
