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
