#include "baseline/difference.h"

#include <doctest/doctest.h>

namespace testtrace {
namespace {

using RowList = std::vector<Row>;
using Names = std::vector<std::string>;

struct Method {
    std::string name;
    Hash body = 1;
    bool is_virtual = false;
};

struct Type {
    std::string name;
    std::vector<Method> methods;
    Hash shape = 1;
    Hash description = 1;
};

Fingerprint print_of(const std::vector<Type>& types) {
    Fingerprint print;
    for (const auto& [name, methods, shape, description] : types) {
        print.types.push_back(
            {hash_of(name), shape, description, 0, static_cast<std::uint32_t>(methods.size())});
        print.names += name + "\n";
        for (const auto& method : methods) {
            const auto key = static_cast<std::uint32_t>(hash_of(method.name)) << 1;
            print.methods.push_back({method.is_virtual ? key | 1 : key, method.body});
            print.names += method.name + "\n";
        }
    }
    return print;
}

const Fingerprint before = print_of({{"Order", {{"Net"}, {"Tax"}}}, {"Line", {{"Net"}, {"Sum"}}}});

TEST_CASE("difference: methods are matched by key, and reported by their new row") {
    const auto found =
        compare(before, print_of({{"Line", {{"Sum"}, {"Net", 2}}}, {"Order", {{"Fee"}, {"Net"}}}}));
    CHECK(found.changed_methods == RowList{2});
    CHECK(found.added_methods == RowList{3});
    CHECK(found.removed_methods == Names{"Order.Tax"});
    CHECK(found.reshaped_types.empty());
}

TEST_CASE("difference: a type's shape and its description are kept apart") {
    const auto found =
        compare(before, print_of({{"Order", {{"Net"}, {"Tax"}}, 2, 1}, {"Line", {{"Net"}, {"Sum"}}, 1, 2}}));
    CHECK(found.reshaped_types == RowList{1});
    CHECK(found.redescribed_types == RowList{2});
    CHECK(found.changed_methods.empty());
}

TEST_CASE("difference: a renamed type is one removed and one new") {
    const auto found = compare(before, print_of({{"Order", {{"Net"}, {"Tax"}}}, {"Item", {{"Net"}}}}));
    CHECK(found.removed_types == Names{"Line"});
    CHECK(found.removed_methods == Names{"Line.Net", "Line.Sum"});
    CHECK(found.added_methods == RowList{3});
    CHECK(found.redescribed_types == RowList{2});
}

TEST_CASE("difference: a lost virtual method matters, though no body is new") {
    CHECK(compare(print_of({{"Bird", {{"Legs", 1, true}}}}), print_of({{"Bird", {}}})).matters());
}

TEST_CASE("difference: a version stamp is noted, and does not matter") {
    auto after = before;
    ++after.whole.version;
    CHECK(compare(before, after).version);
    CHECK_FALSE(compare(before, after).matters());
    ++after.whole.resources;
    CHECK(compare(before, after).matters());
}

}  // namespace
}  // namespace testtrace
