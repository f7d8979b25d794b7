#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>
#include <random>

#include "runners/arguments.h"
#include "runners/choices.h"
#include "runners/handover.h"
#include "runners/platform.h"
#include "runners/runsettings.h"
#include "runners/tree_filter.h"
#include "runners/vstest.h"
#include "support/error.h"
#include "support/file_bytes.h"

namespace testtrace::testing {
namespace {

using enum Framework;
using Tests = std::vector<TestChoice>;
using Words = std::vector<std::string>;

Tests one_of_two(Framework framework) {
    return {selected(framework, "A", "In"), spared(framework, "A", "Out")};
}

RunSettings read(const Path& file) {
    return {read_file(file), to_text(file)};
}

class RunFolder {
public:
    RunFolder() { create_directories(folder); }
    ~RunFolder() {
        std::error_code ignored;
        remove_all(folder, ignored);
    }

    [[nodiscard]] Path write(const std::string& name, std::string_view text) const {
        replace_file(folder / name, text);
        return folder / name;
    }
    [[nodiscard]] PlatformRun platform(const Tests& tests, const Words& words) const {
        return narrow(PlatformRun{folder / "App.dll", folder, words}, tests, scratch);
    }

    Path folder = std::filesystem::temp_directory_path() / ("runs-" + std::to_string(std::random_device()()));
    Path scratch = folder / "scratch";
};

}  // namespace

TEST_CASE("a command line splits back into the words that it was joined from") {
    const Words words{"", "a b", R"(say "x")", R"(C:\dir\)", R"(\\"\)", "é"};
    CHECK(split_command_line(join_command_line(words)) == words);
    CHECK(split_command_line(R"( a  b"c d"e \x )") == Words{"a", "bc de", R"(\x)"});
}

TEST_CASE_FIXTURE(RunFolder, "an option is found in each spelling and place") {
    const auto find = [&](const Words& words) {
        return Arguments(words, folder / "App.dll", folder).find("filter");
    };
    CHECK(find({"--filter", "A=1"}) == "A=1");
    CHECK(find({"-Filter:'A=1'"}) == "A=1");
    CHECK(find({"--filter=A=1"}) == "A=1");
    CHECK_FALSE(find({"--filter-class", "filter"}).has_value());
    CHECK(find({"@" + to_text(write("a.rsp", "\xEF\xBB\xBF# --filter no\r\n--filter \"A = 1\"\r\n"))}) ==
          "A = 1");
    CHECK_THROWS_AS(find({"@" + to_text(write("loop.rsp", "@loop.rsp"))}), Error);

    REQUIRE(exists(write("App.testconfig.json", R"({"commandLineOptions": {"filter": ["B=2"]}})")));
    CHECK(find({}) == "B=2");
    CHECK(find({"--filter", "A=1"}) == "A=1");
}

TEST_CASE("a tree filter loses an assembly, whatever its first segment is") {
    CHECK(without_assembly("/**[A=1]", "B") == "/(!B)/**[A=1]");
    CHECK(without_assembly("/(X)|(Y)/*/C/*", "B") == "/((X)|(Y))&(!B)/*/C/*");
    CHECK(without_assembly("/*[Url=a/b]/**", "B") == "/(*[Url=a/b])&(!B)/**");
}

TEST_CASE_FIXTURE(RunFolder, "a copy of runsettings keeps the user's filter, values and paths") {
    const auto file = write("my.runsettings", R"(<RunSettings><RunConfiguration>
        <TestCaseFilter>A=1<!-- or -->|<![CDATA[B=2&C=3]]></TestCaseFilter><ResultsDirectory>out</ResultsDirectory>
        </RunConfiguration><Other><Value>a &lt; b</Value></Other></RunSettings>)");
    const auto copy = read(narrow(VSTestRun{.settings = file}, one_of_two(MSTest), scratch).settings);
    CHECK(copy.get(test_case_filter_key) == "(A=1|B=2&C=3)&(FullyQualifiedName!=Ns.A.Out)");
    CHECK(copy.get("RunConfiguration/ResultsDirectory") == to_text(folder / "out"));
    CHECK(copy.get("Other/Value") == "a < b");
}

TEST_CASE("runsettings may be UTF-16, and must be runsettings") {
    std::string wide = "\xFF\xFE";
    for (const char c : std::string_view("<RunSettings><A><B>1</B></A></RunSettings>")) {
        wide.append({c, '\0'});
    }
    CHECK(RunSettings(wide, "").get("A/B") == "1");
    CHECK_THROWS_AS(RunSettings("<TestSettings />", ""), Error);
    CHECK_THROWS_AS(RunSettings("<RunSettings>", ""), Error);
}

TEST_CASE_FIXTURE(RunFolder, "NUnit gets the kind of filter that does not displace the user's") {
    const auto where =
        narrow(VSTestRun{.overrides = {"NUnit.Where=cat==X", "A.B=1"}}, one_of_two(NUnit), scratch);
    CHECK(where.overrides == Words{"A.B=1"});
    CHECK(read(where.settings).get(nunit_where_key) ==
          "(cat==X) and (!((class=='Ns.A' and (method=='Out'))))");
    CHECK(read(where.settings).get(test_case_filter_key).empty());

    const auto filter = read(narrow(VSTestRun{.filter = "A=1"}, one_of_two(NUnit), scratch).settings);
    CHECK(filter.get(nunit_where_key).empty());
    CHECK(filter.get(test_case_filter_key) == "FullyQualifiedName!=Ns.A.Out");
}

TEST_CASE_FIXTURE(RunFolder, "an empty run is excused only where it can be intended") {
    CHECK_FALSE(platform(one_of_two(MSTest), {}).may_run_nothing);
    CHECK(platform(one_of_two(MSTest), {"--filter", "A=1"}).may_run_nothing);
    const auto empty = platform({spared(TUnit, "A", "M")}, {"--ignore-exit-code:2"});
    CHECK(std::ranges::count(empty.arguments, "--ignore-exit-code") == 1);
    CHECK(empty.arguments.back() == "2;8");
}

TEST_CASE_FIXTURE(RunFolder, "xUnit is given no name that it would read as a wildcard or an option") {
    auto tests = one_of_two(XunitV3);
    tests.insert(tests.end(), {spared(XunitV3, "A", "I*"), spared(XunitV3, "A", R"(x" --explicit "on)")});
    const auto file = [&](const Words& words) {
        const auto arguments = platform(tests, words).arguments;
        const auto found = std::ranges::find_if(arguments, [](const auto& word) { return word[0] == '@'; });
        REQUIRE(found != arguments.end());
        return read_file(found->substr(1));
    };
    CHECK(file({"--filter-trait", "A=1"}) == "--filter-not-method \"Ns.A.Out\"\n");
    CHECK(file({}) ==
          "--filter-query\n/*/(!Ns)\n/*/Ns/(!A)\n"
          "/*/Ns/A/(!I&#x2a;)&(!Out)&(!x&#x22;&#x20;&#x2d;&#x2d;explicit&#x20;&#x22;on)\n");
}

TEST_CASE_FIXTURE(RunFolder, "a filter that cannot be combined is refused rather than replaced") {
    CHECK_THROWS_AS(std::ignore = platform(one_of_two(XunitV3), {"--filter-query", "/*"}), Error);
    CHECK_THROWS_AS(std::ignore = platform(one_of_two(TUnit), {"--filter-uid", "1"}), Error);

    auto many = one_of_two(XunitV3);
    many.insert(many.end(), 1000, many.back());
    CHECK_THROWS_AS(std::ignore = platform(many, {"--filter", "A=1"}), Error);
}

TEST_CASE_FIXTURE(RunFolder, "the launcher reads what the task hands over") {
    const auto file = write_handover({"/é/App.dll", {as_explicit(selected(TUnit, "A", "a\"b"))}}, scratch);
    const auto assembly = read_handover(file);
    REQUIRE(assembly.tests.size() == 1);
    CHECK(assembly.assembly == "/é/App.dll");
    CHECK(assembly.tests[0].name.full_name() == "Ns.A.a\"b");
    CHECK(assembly.tests[0].name.framework == TUnit);
    CHECK(assembly.tests[0].name.explicit_only);
    CHECK(assembly.tests[0].selected);
}

}  // namespace testtrace::testing
