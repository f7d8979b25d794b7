#include "runners/xunit_query.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "runners/plan.h"

namespace testtrace {
namespace {

std::string escaped(std::string_view name) {
    std::string text;
    for (const char c : name) {
        text += is_plain_name({&c, 1}) ? std::string(1, c) : fmt::format("&#x{:x};", static_cast<int>(c));
    }
    return text;
}

}  // namespace

std::vector<std::string> xunit_queries_without(std::span<const TestName> tests) {
    // From a path to the names just below it, in order and without repeats.
    std::map<std::string, std::set<std::string>> tree;
    for (const auto& test : tests) {
        if (test.name_space.empty()) {
            return {};
        }
        std::string path = "/*";
        for (const auto& name : {escaped(test.name_space), escaped(test.type), escaped(test.method)}) {
            tree[path].insert(name);
            path.append("/").append(name);
        }
    }
    std::vector<std::string> queries;
    queries.reserve(tree.size());
    for (const auto& [path, names] : tree) {
        queries.push_back(fmt::format("{}/(!{})", path, fmt::join(names, ")&(!")));
    }
    return queries;
}

}  // namespace testtrace
