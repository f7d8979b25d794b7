#include "frameworks/dialect.h"

namespace testtrace {
namespace {

class TUnit final : public Dialect {
public:
    [[nodiscard]] std::optional<Framework> test_framework(Mark mark) const override {
        const bool is_test =
            mark.is({"TestAttribute", "BaseTestAttribute"}) && mark.type->runner.starts_with("TUnit");
        return is_test ? std::optional(Framework::TUnit) : std::nullopt;
    }

    std::optional<SharedScope> declared_by(TypeId type, ScopeBuilder& scope) const override {
        return add_global_hooks(type, scope, [&](Mark mark) {
            if (!mark.is({"BeforeAttribute", "AfterAttribute"})) {
                return mark.is({"BeforeEveryAttribute", "AfterEveryAttribute"});
            }
            // The first argument is a HookType. Its first two members, Test and Class, stay in their class.
            const auto values = scope.marks().arguments(mark).values;
            return values.empty() || values.front().front() > 1;
        });
    }

    [[nodiscard]] bool makes_tests(Mark mark) const override {
        return mark.is({"DynamicTestBuilderAttribute"});
    }
};

}  // namespace

const Dialect& tunit_dialect() {
    static const TUnit dialect;
    return dialect;
}

}  // namespace testtrace
