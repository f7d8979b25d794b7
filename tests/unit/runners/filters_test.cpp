#include <doctest/doctest.h>

#include "runners/choices.h"
#include "runners/nunit_where.h"
#include "runners/plan.h"
#include "runners/tree_filter.h"
#include "runners/vstest_filter.h"

namespace testtrace::testing {
using enum Framework;
using Tests = std::vector<TestChoice>;

TEST_CASE("a VSTest filter escapes the operators in a name") {
    const Tests tests{selected(XunitV2, "A", "a (b) = c|d"), selected(XunitV2, "A+B", "M"),
                      spared(XunitV2, "A", R"(x\y & !~)")};
    const auto filter = vstest_inclusion_filter({.tests = tests}).value_or(Filter{});
    CHECK(filter.expression == R"(FullyQualifiedName=Ns.A.a \(b\) \= c\|d|FullyQualifiedName=Ns.A+B.M)");
    CHECK(filter.clauses == 2);
    CHECK(vstest_exclusion_filter(tests) == R"(FullyQualifiedName!=Ns.A.x\\y \& \!\~)");
}

TEST_CASE("a VSTest filter never leaves out a name that differs from a selected one by case alone") {
    const Tests tests{selected(XunitV2, "A", "Foo"),  spared(XunitV2, "A", "FOO"),
                      selected(XunitV2, "A", "Été"),  spared(XunitV2, "A", "éTÉ"),
                      selected(XunitV2, "A", "注文"), spared(XunitV2, "A", "配送")};
    CHECK(vstest_exclusion_filter(tests) == "FullyQualifiedName!=Ns.A.配送");
}

TEST_CASE("a VSTest filter holds no name that NUnit would misread") {
    auto renamed = selected(NUnit, "Generic`1", "M");
    renamed.name.fixture_renamed = true;
    CHECK_FALSE(vstest_inclusion_filter({.tests = {renamed}}).has_value());
    CHECK_FALSE(vstest_inclusion_filter({.tests = {selected(NUnit, "A", "two words")}}).has_value());
    CHECK(vstest_exclusion_filter(Tests{spared(NUnit, "A", "two words"), spared(NUnit, "A", "M")}) ==
          "FullyQualifiedName!=Ns.A.M");
}

TEST_CASE("an explicit test is left out even when it is selected") {
    const Tests tests{as_explicit(selected(NUnit, "A", "Manual"))};
    CHECK_FALSE(has_tests_to_run(tests));
    CHECK(vstest_inclusion_filter({.tests = tests}).value_or(Filter{}).expression ==
          vstest_filter_for_nothing);
    CHECK(nunit_exclusion(tests) == "!((class=='Ns.A' and (method=='Manual')))");
}

TEST_CASE("only a filter that names what it wants can ask for an explicit test") {
    const Tests tests{as_explicit(selected(NUnit, "A", "Manual"))};
    for (const auto* filter : {"Name=Manual", "Manual", "A!=1&B~2", "cat == Slow", "/*/*/A/*[B!=1]"}) {
        CHECK_THROWS(require_no_explicit_request(tests, filter));
    }
    for (const auto* filter : {"", "Category!=Slow", "(A!=1)&(B!~2)", "cat != Slow"}) {
        CHECK_NOTHROW(require_no_explicit_request(tests, filter));
    }
    CHECK_NOTHROW(require_no_explicit_request(Tests{as_explicit(spared(NUnit, "A", "Manual"))}, "Manual"));
}

TEST_CASE("an NUnit condition groups methods by class and quotes their names") {
    const Tests tests{spared(NUnit, "A", "it's"), spared(NUnit, "A", "M"), selected(NUnit, "A", "m"),
                      spared(NUnit, "B`1", "M"), spared(XunitV2, "C", "M")};
    CHECK(nunit_exclusion(tests) == R"(!((class=='Ns.A' and (method=='it\'s' or method=='M')))"
                                    R"( or (class=='Ns.B`1' and (method=='M'))))");
}

TEST_CASE("a tree filter is the cross product of the selected names") {
    const Tests tests{selected(TUnit, "A", "One"), selected(TUnit, "B+C`1", "Two"), spared(TUnit, "D", "M")};
    CHECK(tree_inclusion_filter({.tests = tests}).expression == "/*/Ns/(*C*)|(A)/(One)|(Two)");
    CHECK(tree_inclusion_filter({.tests = {selected(TUnit, "A", "a/b")}}).expression == "/*/Ns/A/*");
    CHECK(tree_inclusion_filter({.tests = {spared(TUnit, "A", "M")}}).clauses == 0);
}

}  // namespace testtrace::testing
