// What is particular to one test framework. Each has a file of its own.
#pragma once

#include "frameworks/scope_builder.h"

namespace testtrace {

/// A scope that a framework sets up once for several classes.
struct SharedScope {
    enum Extent : std::uint8_t { Namespace, Collection };

    Extent extent = Namespace;
    std::string name;  ///< Of the collection or the namespace. The empty namespace holds all others.
    TypeId type;       ///< The class that declares it.
    ScopeIndex scope = 0;
};

class Dialect {
public:
    Dialect() = default;
    Dialect(const Dialect&) = delete;
    Dialect& operator=(const Dialect&) = delete;
    virtual ~Dialect() = default;

    /// Whether this attribute makes a method a test, and of which framework.
    [[nodiscard]] virtual std::optional<Framework> test_framework(Mark mark) const = 0;

    /// If `type` declares something for tests outside it, adds that to `scope` and says for which tests.
    virtual std::optional<SharedScope> declared_by(TypeId type, ScopeBuilder& scope) const = 0;

    /// Adds the objects that the framework makes for a class.
    virtual void add_fixtures(TypeId /*type*/, ScopeBuilder& /*scope*/) const {}

    /// Whether the tests of a class with these attributes belong to a collection.
    virtual bool joins(const SharedScope& /*collection*/, const std::vector<Mark>& /*marks*/,
                       Marks& /*reader*/) const {
        return false;
    }

    /// Whether this attribute makes the runner report a class under another name.
    [[nodiscard]] virtual bool renames_class(Mark /*mark*/) const { return false; }

    /// Whether this attribute puts the tests of a class in an order, which they may then rely on.
    [[nodiscard]] virtual bool orders_tests(Mark /*mark*/) const { return false; }

    /// Whether this attribute marks code that makes up tests while it runs.
    [[nodiscard]] virtual bool makes_tests(Mark /*mark*/) const { return false; }
};

const Dialect& xunit_dialect();
const Dialect& nunit_dialect();
const Dialect& mstest_dialect();
const Dialect& tunit_dialect();

inline std::array<const Dialect*, 4> dialects() {
    return {&xunit_dialect(), &nunit_dialect(), &mstest_dialect(), &tunit_dialect()};
}

/// The framework for which a method with these attributes is a test.
inline std::optional<Framework> framework_of(const std::vector<Mark>& marks) {
    for (const auto& mark : marks) {
        for (const auto* dialect : dialects()) {
            if (const auto framework = dialect->test_framework(mark)) {
                return framework;
            }
        }
    }
    return std::nullopt;
}

/// MSTest and TUnit spell this alike.
inline bool names_prerequisite(Mark mark) {
    return mark.is({"DependsOnAttribute"});
}

/// Adds each method of `type` with an attribute that satisfies `is_global`, for the whole assembly.
template <typename Predicate>
std::optional<SharedScope> add_global_hooks(TypeId type, ScopeBuilder& scope, Predicate is_global) {
    std::optional<SharedScope> shared;
    for (const auto method : type.get().methods()) {
        const MethodId id{type.unit, method.row()};
        if (method.is_static() && std::ranges::any_of(scope.marks().on(id), is_global)) {
            scope.add_method(id, type);
            shared.emplace();
        }
    }
    return shared;
}

}  // namespace testtrace
