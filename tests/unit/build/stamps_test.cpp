#include "build/stamps.h"

#include <doctest/doctest.h>

namespace testtrace {
namespace {

TEST_CASE("stamps: a path is the same from any checkout, on any system") {
    const auto way = relative_to("/home/dev/shop/Tests/obj/Tests.pdb", "/home/dev/shop/Shop/Price.cs");
    REQUIRE(way.has_value());
    CHECK(way == relative_to("/agent/s/Tests/obj/Tests.pdb", "/agent/s/Shop/Price.cs"));
    CHECK(way == relative_to(R"(D:\a\Tests\obj\Tests.pdb)", R"(D:\a\Shop\Price.cs)"));
}

TEST_CASE("stamps: different files keep different paths") {
    constexpr std::string_view anchor = "/src/Tests/obj/Tests.pdb";
    CHECK(relative_to(anchor, "/src/Shop/Price.cs") != relative_to(anchor, "/src/Shop/Stock.cs"));
    CHECK(relative_to(anchor, "/src/Tests/Price.cs") != relative_to(anchor, "/src/Price.cs"));
    CHECK(relative_to(anchor, "/src/Tests1/Price.cs") != relative_to(anchor, "/src/Tests2/Price.cs"));
}

TEST_CASE("stamps: text that only looks like a path is left alone") {
    CHECK_FALSE(relative_to("/src/Tests/Tests.pdb", "/api/orders").has_value());
    CHECK_FALSE(relative_to("/src/Tests/Tests.pdb", "src/Price.cs").has_value());
    CHECK_FALSE(relative_to("Tests.pdb", "/src/Price.cs").has_value());
    CHECK_FALSE(relative_to("/src/Tests/Tests.pdb", "").has_value());
}

TEST_CASE("stamps: every version goes from a qualified name, and nothing else") {
    CHECK(without_versions("Box`1[[Order2, Shop, Version=1.2.3.4]], Core, Version=10.0.0.0, Culture=de") ==
          "Box`1[[Order2, Shop]], Core, Culture=de");
}

}  // namespace
}  // namespace testtrace
