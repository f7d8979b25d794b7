#include "runners/vstest_filter.h"

#include "runners/plan.h"

namespace testtrace {
namespace {

// VSTest looks names up in a hash table only for `=` joined by `|`, and for `!=` joined by `&`.
void append_clause(std::string& filter, char joiner, std::string_view comparison, const TestName& test) {
    if (!filter.empty()) {
        filter += joiner;
    }
    filter.append("FullyQualifiedName").append(comparison);
    filter.append(backslash_escape(test.full_name(), "()&|=!~"));
}

/// NUnit's adapter parses the whole filter itself, and throws at a name with a space or an operator.
bool can_name(const TestName& test, bool nunit_reads_filter) {
    if (nunit_reads_filter) {
        return !test.fixture_renamed && is_plain_name(test.full_name());
    }
    return is_printable_name(test.full_name());
}

}  // namespace

std::optional<Filter> vstest_inclusion_filter(const TestAssembly& assembly) {
    const bool nunit = uses_framework(assembly.tests, Framework::NUnit);
    Filter filter;
    for (const auto& test : assembly.tests) {
        if (!test.selected || starts_when_alone(test.name)) {
            continue;
        }
        if (!can_name(test.name, nunit)) {
            return std::nullopt;
        }
        append_clause(filter.expression, '|', "=", test.name);
        ++filter.clauses;
    }
    if (filter.clauses == 0) {
        filter.expression = vstest_filter_for_nothing;
    }
    return filter;
}

std::string vstest_exclusion_filter(std::span<const TestChoice> tests) {
    const bool nunit = uses_framework(tests, Framework::NUnit);
    std::string filter;
    for (const auto& test : tests_to_leave_out(tests, NameMatching::IgnoreCase)) {
        if (can_name(test, nunit)) {
            append_clause(filter, '&', "!=", test);
        }
    }
    return filter;
}

}  // namespace testtrace
