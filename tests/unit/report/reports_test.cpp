#include <doctest/doctest.h>

#include "report/explanation.h"
#include "report/json.h"
#include "report/json_writer.h"
#include "report/summary.h"
#include "runners/choices.h"
#include "select/merge.h"
#include "support/text.h"

namespace testtrace {
namespace {

using testing::selected;
using testing::spared;

Selection one_of_two(const std::string& name, Framework framework = Framework::XunitV2) {
    auto test = selected(framework, name, "Hit");
    test.reason = "it calls a change";
    test.chain = {0, 1};
    return {.assemblies = {{name, "/bin/" + name + ".dll", {test, spared(framework, name, "Miss")}}},
            .steps = {{name + ".Hit()"}, {"Shop.Net()"}},
            .changes = {{Change::Kind::Changed, "Shop", "Shop.Net"}},
            .widenings = {{"reflection", "Type.GetMethods", 1}}};
}

Selection full_run(const std::string& name, Code code) {
    auto selection = one_of_two(name);
    select_all(selection, {code, "why"});
    return selection;
}

Selection merged(std::vector<Selection> parts) {
    std::vector<std::string> warnings;
    return merge(std::move(parts), warnings);
}

TEST_CASE("report: the summary counts tests and each kind of change") {
    auto selection = one_of_two("A");
    CHECK(summary_line(selection, "A", "net10.0") ==
          "TestTrace: A (net10.0): running 1 of 2 tests, 1 method changed");
    selection.changes.insert(selection.changes.end(),
                             {{Change::Kind::Assembly}, {Change::Kind::Assembly}, {Change::Kind::File}});
    CHECK(describe_changes(selection) == "1 method, 2 assemblies and 1 file changed");
    CHECK(describe_outcome(full_run("A", Code::BaselineMissing)) == "running all tests, TT1001: why");
}

TEST_CASE("report: names stay text") {
    CHECK(json_string("a\"\\\n\xFFü") == "\"a\\\"\\\\\\n\uFFFDü\"");
    CHECK(printable("a\x1B[2J\nb") == "a?[2J?b");
}

TEST_CASE("report: JSON has chains from the change to the test, and a filter for each assembly") {
    auto json = json_report(merged({one_of_two("A"), one_of_two("B")}));
    std::erase_if(json, [](char c) { return c == ' ' || c == '\n'; });
    CHECK(contains(json, R"("selectedCount":2,"totalCount":4,)"));
    CHECK(contains(json, R"("selectedTests":["Ns.A.Hit","Ns.B.Hit"])"));
    CHECK(contains(
        json,
        R"("changedMethods":[{"assembly":"Shop","fqn":"Shop.Net","kind":"changed","unreached":false}])"));
    CHECK(contains(json, R"x("chain":["Shop.Net()","B.Hit()"])x"));
    CHECK(contains(json,
                   R"("runWholeAssembly":false,"dialect":"VsTest","filter":"FullyQualifiedName=Ns.B.Hit")"));
    CHECK(contains(json, R"("widenings":[{"name":"reflection","source":"Type.GetMethods","tests":2}])"));
}

TEST_CASE("report: one filter serves all assemblies, within the limit") {
    const auto selection = merged({one_of_two("A"), one_of_two("B"), one_of_two("A")});
    CHECK(combined_filter(selection, 2) == "FullyQualifiedName=Ns.A.Hit|FullyQualifiedName=Ns.B.Hit\n");
    CHECK(combined_filter(selection, 1).empty());
    CHECK_THROWS_AS(combined_filter(merged({one_of_two("A"), one_of_two("B", Framework::TUnit)}), 9),
                    NotExpressible);
}

TEST_CASE("report: a build that runs whole widens the others only if its tests are unknown") {
    const auto known = merged({one_of_two("A"), full_run("B", Code::RunnerChanged)});
    CHECK_FALSE(known.run_everything);
    CHECK(contains(combined_filter(known, 9), "Ns.B.Miss"));

    const auto unknown = merged({one_of_two("A"), full_run("B", Code::UnknownAdapter)});
    CHECK(unknown.run_everything);
    CHECK(combined_filter(unknown, 9).empty());
    CHECK(filter_lines(unknown, 9) ==
          "/bin/A.dll\tVsTest\tFullyQualifiedName=Ns.A.Hit\n/bin/B.dll\tVsTest\t\n");
    CHECK(filter_lines({Notice{Code::BuildUnreadable, "why"}}, 9) == "RUN_EVERYTHING\n");
}

TEST_CASE("report: an explanation finds a test by the end of its name") {
    const auto selection = one_of_two("A");
    CHECK(contains(explain_tests(selection, "a.hit(x: 1)", false),
                   "  runs: it calls a change\n       A.Hit()\n    -> Shop.Net()\n"));
    CHECK(contains(explain_tests(selection, "Miss", false), "does not run"));
    CHECK(contains(explain_selection(selection, false), "  reflection: 1 test  Type.GetMethods\n"));
    CHECK(explain_tests(selection, "iss", false).empty());
}

}  // namespace
}  // namespace testtrace
