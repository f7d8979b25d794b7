#include "history/history.h"

#include <doctest/doctest.h>

#include <fstream>

#include "history/trends.h"
#include "report/result_files.h"
#include "support/scratch_folder.h"
#include "support/text.h"

namespace testtrace {
namespace {

Entry entry_of(const std::string& method, Outcome outcome, const std::string& message = "") {
    return {.test = {.type = "C", .method = method},
            .name = "C." + method,
            .result = Result{outcome, Seconds(1), message}};
}

}  // namespace

TEST_CASE("journal: text survives, a torn line is ignored, and one run has one writer") {
    const ScratchFolder scratch;
    const auto file = scratch.path() / "1.run";
    {
        Journal journal(file);
        journal.begin({.filter = "a\tb"});
        journal.add_result("M", entry_of("One", Outcome::Failed, "x\\t\ny"));
        CHECK_THROWS_AS(Journal{file}, Error);
    }
    std::ofstream(file, std::ios::app) << "end\t12\t";
    CHECK_FALSE(read_run(file).value().duration);
    Journal(file).add_result("M", entry_of("Two", Outcome::Hung));

    const auto run = read_run(file).value();
    CHECK_FALSE(run.duration);
    CHECK(run.header.filter == "a\tb");
    CHECK(run.modules.at("M").tests.at("C.One").result.message == "x\\t\ny");
    CHECK(run.modules.at("M").tests.at("C.Two").result.outcome == Outcome::Hung);
}

TEST_CASE("history: runs and filters are bounded") {
    const ScratchFolder scratch;
    const History history(scratch.path(), "");
    for (Hash number = 1; number <= 60; ++number) {
        history.begin(number, 0, {}).end(Seconds(1), 0);
    }
    CHECK(history.runs().size() == 50);
    CHECK(history.runs().back().header.builds == 60);
    for (int filter = 0; filter < 20; ++filter) {
        History(scratch.path(), std::to_string(filter)).begin(0, 0, {}).end(Seconds(1), 0);
    }
    CHECK(history.filters().size() == 16);
}

TEST_CASE("trends: a change counts also if the test did not run just after it") {
    std::vector<PastRun> runs(3);
    runs[0].modules["M"].tests = {{"C.One", {"C.One", {Outcome::Passed}}},
                                  {"C.Two", {"C.Two", {Outcome::Passed}}}};
    runs[0].modules["M"].changes = {{"C.Two", {"before both"}}};
    runs[1].modules["M"].changes = {{"C.One", {"Price.Net changed"}}};
    runs[2].modules["M"].tests = {{"C.One", {"C.One", {Outcome::Failed}}},
                                  {"C.Two", {"C.Two", {Outcome::Hung}}}};
    const auto turns = trends_of(runs).turns;
    REQUIRE(turns.size() == 2);
    CHECK(turns[0].changes == std::set<std::string>{"Price.Net changed"});
    CHECK(turns[1].is_flaky());
}

TEST_CASE("result files: any bytes become legal XML") {
    Module module;
    module.tests = {entry_of("One", Outcome::Crashed, "<é\x01\xFF\xED\xA0\x80>")};
    CHECK(contains(trx_report({&module, 1}, {}, {}), "crashed: &lt;é?????&gt;"));
    CHECK(contains(junit_report({&module, 1}, {}), "&lt;é?????"));
}

}  // namespace testtrace
