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

/// A slash between brackets belongs to a property's value.
std::size_t first_segment_size(std::string_view path) {
    int brackets = 0;
    std::size_t size = 0;
    while (size < path.size() && (path[size] != '/' || brackets > 0)) {
        brackets += static_cast<int>(path[size] == '[') - static_cast<int>(path[size] == ']');
        size += path[size] == '\\' ? 2 : 1;
    }
    return std::min(size, path.size());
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
        return {std::string(tree_filter_for_nothing), 0};
    }
    return {fmt::format("/*/{}/{}/{}", segment(namespaces), segment(classes), segment(methods)),
            classes.size() + methods.size()};
}

std::string without_assembly(std::string_view filter, std::string_view assembly) {
    const auto path = filter.substr(filter.starts_with('/') ? 1 : 0);
    if (path.starts_with("**")) {
        return fmt::format("/(!{})/{}", assembly, path);
    }
    const auto size = first_segment_size(path);
    return fmt::format("/({})&(!{}){}", path.substr(0, size), assembly, path.substr(size));
}

}  // namespace testtrace
