#include <doctest/doctest.h>

#include "simulation.h"
#include "supervise/evidence.h"
#include "supervise/investigation.h"
#include "supervise/isolation.h"
#include "supervise/plan.h"

namespace testtrace {

TEST_CASE("investigation: a crash with no evidence is found by splitting, wherever it is") {
    for (const std::size_t guilty : {0U, 1U, 499U, 998U, 999U}) {
        Simulation suite(1000, 50);
        suite.acts[guilty] = {Outcome::Exited};
        see_through(suite.tests, suite.ledger, suite.run);
        for (std::size_t index = 0; index < 1000; ++index) {
            REQUIRE(suite.outcome(index) == (index == guilty ? Outcome::Exited : Outcome::Passed));
        }
        CHECK(suite.module.problems.empty());
    }
}

TEST_CASE("investigation: a crash that takes two tests blames neither, and fails the run") {
    Simulation suite(20, 50);
    suite.acts[15] = {Outcome::Crashed, {0}};
    see_through(suite.tests, suite.ledger, suite.run);
    CHECK(suite.outcome(0) == Outcome::Passed);
    CHECK(suite.outcome(15) == Outcome::Passed);
    REQUIRE(suite.module.problems.size() == 1);
    CHECK(suite.module.problems.front().code == Code::NoCulprit);
}

TEST_CASE("investigation: a test that the runner drops is not run, and restarts end") {
    Simulation dropping(5, 50);
    dropping.acts[3] = {Outcome::NotRun};
    see_through(dropping.tests, dropping.ledger, dropping.run);
    CHECK(dropping.outcome(3) == Outcome::NotRun);
    CHECK(dropping.processes == 2);

    Simulation crashing(100, 7);
    for (std::size_t index = 0; index < 100; ++index) {
        crashing.acts[index] = {Outcome::Crashed};
    }
    see_through(crashing.tests, crashing.ledger, crashing.run);
    CHECK(crashing.processes == 8);
    CHECK(crashing.outcome(99) == Outcome::NotRun);
}

TEST_CASE("isolation: names all the tests that a failure takes") {
    Simulation suite(64, 200);
    suite.acts[50] = {Outcome::Failed, {3, 40}};
    const auto culprits = isolate(suite.tests, suite.ledger, suite.run);
    REQUIRE(culprits.size() == 1);
    CHECK(culprits.front().victim == suite.tests[50]);
    CHECK(culprits.front().accomplices == Entries{suite.tests[3], suite.tests[40]});
}

TEST_CASE("plan: parts take equally long, and what failed comes first") {
    Simulation suite(40, 0);
    Experience experience;
    experience.tests[suite.tests[5]->name] = {Outcome::Passed, Seconds(30), Seconds(30)};
    for (std::size_t index = 10; index < 40; ++index) {
        experience.tests[suite.tests[index]->name] = {index == 33 ? Outcome::Failed : Outcome::Passed,
                                                      Seconds(1), Seconds(1)};
    }
    plan_tests(suite.module, {.timeout = Seconds(20)}, {}, experience);
    CHECK(suite.tests[5]->limit == Seconds(90));
    CHECK(suite.tests[33]->limit == Seconds(20));

    auto parts = share_out(suite.module, 2);
    REQUIRE(parts.size() == 2);
    CHECK(parts[0].size() == 10);
    CHECK(parts[1].front() == suite.tests[33]);
    CHECK(take_urgent(parts[1]) == Entries{suite.tests[33]});
}

TEST_CASE("evidence: frames lead to tests, whatever the compiler made of them") {
    const TestCase pay{.type = "Shop.Cart", .method = "Pay"};
    const TestCase nested{.type = "Shop.Outer+Inner`1", .method = "Pay"};
    const std::vector tests{&pay, &nested};
    const auto found = [&](const std::string& frame, Match match) {
        return tests_in({&frame, 1}, tests, match);
    };
    using Indexes = std::vector<std::size_t>;
    CHECK(found("Shop.Cart+<Pay>d__2.MoveNext()", Match::Exact) == Indexes{0});
    CHECK(found("Shop.Cart+<>c.<<Pay>b__0_0>d.MoveNext()", Match::Exact) == Indexes{0});
    CHECK(found("Shop.Outer+Inner`1[[System.Int32, System.Private.CoreLib]].Pay(Int32)", Match::Exact) ==
          Indexes{1});
    CHECK(found("Shop.Base.Pay()", Match::Exact).empty());
    CHECK(found("Shop.Base.Pay()", Match::AnyClass) == Indexes{0, 1});
}

}  // namespace testtrace
