#include "baseline/recording.h"

#include <doctest/doctest.h>

#include <random>

#include "support/error.h"

namespace testtrace {

TEST_CASE("traces come back from a recording as they went in") {
    std::mt19937 random(1);
    for (const unsigned one_in : {1U, 2U, 50U}) {
        constexpr std::size_t methods = 70;
        std::vector<Trace> traces(1100);
        for (auto& trace : traces) {
            for (std::size_t method = 0; method < methods; ++method) {
                if (random() % one_in == 0) {
                    trace.methods.add(method);
                    trace.files.insert(method % 3);
                }
            }
        }
        Recording recording{.tests = std::vector<TestRecord>(traces.size())};
        recording.set_traces(traces, methods);
        CHECK(std::ranges::equal(recording.traces(), traces, [](const Trace& one, const Trace& other) {
            return one.files == other.files && std::ranges::equal(one.methods.words(), other.methods.words());
        }));
    }
}

TEST_CASE("a malformed set of tests is refused") {
    for (const auto* set : {"A", "Ag", "AC", "/////////////BB", "A!"}) {
        const Recording recording{.tests = {{}}, .sets = {set}};
        CHECK_THROWS_AS(std::ignore = recording.tests_in(0), Error);
    }
}

TEST_CASE("in joined recordings a failure outweighs a pass, and a pass a test that did not run") {
    using enum Standing;
    Recording one{.tests = {{1, Due, 0}, {2, Untraced, 5}, {3, Due, 5}}};
    one.absorb({.tests = {{1, Untraced, 5}, {2, Due, 5}, {3, Untraced, 5}}});
    CHECK(std::ranges::equal(one.tests, std::array{Untraced, Due, Due}, {}, &TestRecord::standing));
}

}  // namespace testtrace
