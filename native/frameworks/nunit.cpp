#include "frameworks/dialect.h"

namespace testtrace {
namespace {

class NUnit final : public Dialect {
public:
    [[nodiscard]] std::optional<Framework> test_framework(Mark mark) const override {
        const bool is_test = mark.is({"TestAttribute", "TestCaseAttribute", "TestCaseSourceAttribute",
                                      "TheoryAttribute", "ISimpleTestBuilder", "ITestBuilder"});
        return is_test && mark.type->runner.starts_with("nunit") ? std::optional(Framework::NUnit)
                                                                 : std::nullopt;
    }

    std::optional<SharedScope> declared_by(TypeId type, ScopeBuilder& scope) const override {
        if (!any_is(scope.marks().inherited(type), {"SetUpFixtureAttribute"})) {
            return std::nullopt;
        }
        scope.add_class(type);
        return SharedScope{SharedScope::Namespace, std::string(name_space_of(type))};
    }

    [[nodiscard]] bool renames_class(Mark mark) const override {
        // The value of an attribute with no arguments is the prolog and a count of zero.
        constexpr std::size_t without_arguments = 4;
        return mark.is({"IFixtureBuilder", "TestFixtureAttribute"}) &&
               (mark.type->names.front() != "TestFixtureAttribute" ||
                mark.id.get().value().rest().size() > without_arguments);
    }

    [[nodiscard]] bool orders_tests(Mark mark) const override { return mark.is({"OrderAttribute"}); }
};

}  // namespace

const Dialect& nunit_dialect() {
    static const NUnit dialect;
    return dialect;
}

}  // namespace testtrace
