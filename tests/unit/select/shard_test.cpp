#include "select/shard.h"

#include <doctest/doctest.h>

#include <random>

#include "select/outcomes.h"

namespace testtrace {

TEST_CASE("each selected test is in exactly one shard, with the tests that it is linked to") {
    std::mt19937 random(1);
    for (const std::size_t count : {1U, 3U, 8U, 500U}) {
        Selection whole{.assemblies = {{"Tests"}}};
        auto& tests = whole.assemblies[0].tests;
        for (unsigned index = 0; index < 200; ++index) {
            tests.push_back({.name = {.type = std::to_string(index / 9), .method = std::to_string(index)},
                             .selected = index < 3 || random() % 4 != 0,
                             .microseconds = static_cast<std::uint32_t>(random() % 1000),
                             .is_linked = index < 3});
        }
        std::vector<int> runs(tests.size());
        double longest = 0;
        for (std::size_t number = 1; number <= count; ++number) {
            auto part = whole;
            keep_shard(part, Shard("", std::to_string(number) + "/" + std::to_string(count)));
            const auto& chosen = part.assemblies[0].tests;
            std::ranges::transform(chosen, runs, runs.begin(), [](const TestChoice& test, int sum) {
                return sum + (test.selected ? 1 : 0);
            });
            CHECK(chosen[0].selected == chosen[2].selected);
            longest = std::max(longest, expected_seconds(part.assemblies[0], true));
        }
        CHECK(std::ranges::equal(runs, tests, {}, {},
                                 [](const TestChoice& test) { return test.selected ? 1 : 0; }));
        CHECK(longest <=
              1.2 * expected_seconds(whole.assemblies[0], true) / static_cast<double>(count) + 0.003);
    }
}

TEST_CASE("a shard that lacks the baseline runs everything") {
    Selection selection{Notice{Code::BaselineMissing},
                        {{"Tests", "", {{.selected = true}, {.selected = true}}}}};
    keep_shard(selection, Shard("", "1/2"));
    CHECK(selection.run_everything);
    CHECK(std::ranges::all_of(selection.assemblies[0].tests, &TestChoice::selected));
}

TEST_CASE("a method has passed only if all of its cases are known to have") {
    const TestName rows{.name_space = "Ns", .type = "Outer+Box`1", .method = "Add", .parameterized = true};
    Outcomes outcomes;
    CHECK(outcomes.of(rows).verdict == Verdict::Unknown);
    outcomes.add("Ns.Outer+Box`1[[System.Int32, System.Private.CoreLib]]", "Add(System.Int32)", "",
                 Verdict::Passed, 1);
    CHECK(outcomes.of(rows).verdict == Verdict::Passed);
    outcomes.cut_short();
    CHECK(outcomes.of(rows).verdict == Verdict::Unknown);
    outcomes.add("Ns.Base", "Add", "Ns.Outer+Box<String>(\"a.b\").Add(1.5)", Verdict::Failed, 1);
    CHECK(outcomes.of(rows).verdict == Verdict::Failed);
    CHECK(outcomes.of(rows).seconds == 2);
}

}  // namespace testtrace
