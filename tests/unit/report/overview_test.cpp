#include "report/overview.h"

#include <doctest/doctest.h>

#include "support/text.h"

namespace testtrace {

TEST_CASE("names stay text in Markdown and in its diagram") {
    Overview overview({});
    const std::string name = "a|b<img>`\"]\n@team";
    overview.projects[name].reason = name;
    overview.unreached = {name};
    overview.chains = {{name, "Changed"}};
    const auto text = overview_markdown(overview);
    CHECK(contains(text, "| a&#124;b&#60;img&#62;&#96;&#34;&#93;?&#64;team |"));
    CHECK(contains(text, "n0[\"a#124;b#60;img#62;#96;#34;#93;?#64;team\"]\n"));
    CHECK(!contains(text, "<img"));
}

}  // namespace testtrace
