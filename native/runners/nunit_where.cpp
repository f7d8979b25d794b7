#include "runners/nunit_where.h"

#include <fmt/format.h>

#include <map>
#include <vector>

#include "runners/plan.h"

namespace testtrace {
namespace {

std::string equals(std::string_view field, std::string_view name) {
    return fmt::format("{}=='{}'", field, backslash_escape(name, "'"));
}

}  // namespace

std::string nunit_exclusion(std::span<const TestChoice> tests) {
    // Methods are named even where all of a class is left out: it may hold a test that we did not find.
    std::map<std::string, std::vector<std::string>> methods_by_class;
    for (const auto& test : tests_to_leave_out(tests, NameMatching::Exact)) {
        if (test.framework == Framework::NUnit) {
            methods_by_class[test.full_type()].push_back(equals("method", test.method));
        }
    }
    std::vector<std::string> classes;
    classes.reserve(methods_by_class.size());
    for (const auto& [type, methods] : methods_by_class) {
        classes.push_back(fmt::format("({} and ({}))", equals("class", type), fmt::join(methods, " or ")));
    }
    return classes.empty() ? "" : fmt::format("!({})", fmt::join(classes, " or "));
}

std::string nunit_inclusion(std::span<const std::string> full_names) {
    std::vector<std::string> tests;
    tests.reserve(full_names.size());
    for (const auto& name : full_names) {
        tests.push_back(equals("test", name));
    }
    return fmt::format("{}", fmt::join(tests, " or "));
}

}  // namespace testtrace
