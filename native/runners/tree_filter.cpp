#include "runners/tree_filter.h"

#include <fmt/format.h>

#include <set>

#include "runners/plan.h"
#include "support/text.h"

namespace testtrace {
namespace {

using Patterns = std::set<std::string>;

std::string name_pattern(const std::string& name) {
    return !name.empty() && is_plain_name(name) && !contains(name, "+") ? name : "*";
}

/// TUnit's versions differ in how they spell a nested or generic class, but all keep its own name.
std::string class_pattern(const std::string& type) {
    const auto innermost = type.substr(type.rfind('+') + 1);
    const auto bare = name_pattern(innermost.substr(0, innermost.find('`')));
    return bare == type || bare == "*" ? bare : "*" + bare + "*";
}

std::string segment(const Patterns& patterns) {
    if (patterns.contains("*")) {
        return "*";
    }
    return patterns.size() == 1 ? *patterns.begin() : fmt::format("({})", fmt::join(patterns, ")|("));
}

}  // namespace

Filter tree_inclusion_filter(const TestAssembly& assembly) {
    Patterns namespaces;
    Patterns classes;
    Patterns methods;
    for (const auto& test : assembly.tests) {
        if (test.selected && !starts_when_alone(test.name)) {
            namespaces.insert(name_pattern(test.name.name_space));
            classes.insert(class_pattern(test.name.type));
            methods.insert(name_pattern(test.name.method));
        }
    }
    if (methods.empty()) {
        return {"/*/TestTrace/NothingToRun/*", 0};
    }
    return {fmt::format("/*/{}/{}/{}", segment(namespaces), segment(classes), segment(methods)),
            classes.size() + methods.size()};
}

}  // namespace testtrace
