#include "frameworks/dialect.h"

namespace testtrace {
namespace {

class MSTest final : public Dialect {
public:
    [[nodiscard]] std::optional<Framework> test_framework(Mark mark) const override {
        return mark.is({"TestMethodAttribute", "DataTestMethodAttribute"}) ? std::optional(Framework::MSTest)
                                                                           : std::nullopt;
    }

    std::optional<SharedScope> declared_by(TypeId type, ScopeBuilder& scope) const override {
        // The hooks count only in a test class.
        auto marks = scope.marks().on(type);
        std::erase_if(marks, [](Mark mark) { return !mark.is({"TestClassAttribute"}); });
        scope.add_marks(marks, type);
        return add_global_hooks(type, scope, [](Mark mark) {
            return mark.is({"AssemblyInitializeAttribute", "AssemblyCleanupAttribute",
                            "GlobalTestInitializeAttribute", "GlobalTestCleanupAttribute"});
        });
    }
};

}  // namespace

const Dialect& mstest_dialect() {
    static const MSTest dialect;
    return dialect;
}

}  // namespace testtrace
