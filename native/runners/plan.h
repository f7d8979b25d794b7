// Which tests of an assembly a filter may name. Every dialect starts from this.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "frameworks/test_name.h"
#include "select/selection.h"

namespace testtrace {

/// NUnit and TUnit start explicit tests when a filter matches nothing else, so narrowing could start them.
bool starts_when_alone(const TestName& test);

/// Whether a run with no filter of the user's has a selected test to start.
bool has_tests_to_run(std::span<const TestChoice> tests);

/// Throws Error if the user's own filter may be asking for an explicit test that is selected. Only the runner
/// can tell, and only while it sees that filter alone: narrowing would drop the test or start it unasked.
void require_no_explicit_request(std::span<const TestChoice> tests, std::string_view user_filter);

enum class NameMatching : std::uint8_t { Exact, IgnoreCase };

/// The tests to name in a filter that leaves tests out: those not selected, and those that would start
/// when alone. A name is withheld if the runner would take it for that of a test that must run.
std::vector<TestName> tests_to_leave_out(std::span<const TestChoice> tests, NameMatching matching);

bool uses_framework(std::span<const TestChoice> tests, Framework framework);

/// Whether a name holds only what a C# identifier can, the dots between them, and `+` for nesting.
bool is_plain_name(std::string_view name);

/// Whether a name survives XML and a file of lines: it has no control characters and no blanks at its ends.
bool is_printable_name(std::string_view name);

/// Puts a backslash before each of `special`, and before each backslash.
std::string backslash_escape(std::string_view text, std::string_view special);

}  // namespace testtrace
