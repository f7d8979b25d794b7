#include "frameworks/dialect.h"
#include "support/text.h"

namespace testtrace {
namespace {

class Xunit final : public Dialect {
public:
    [[nodiscard]] std::optional<Framework> test_framework(Mark mark) const override {
        if (!mark.is({"FactAttribute", "TheoryAttribute", "IFactAttribute"}) ||
            !mark.type->runner.starts_with("xunit")) {
            return std::nullopt;
        }
        return mark.type->runner.starts_with("xunit.v3") ? Framework::XunitV3 : Framework::XunitV2;
    }

    std::optional<SharedScope> declared_by(TypeId type, ScopeBuilder& scope) const override {
        for (const auto& mark : scope.marks().on(type)) {
            if (mark.is({"CollectionDefinitionAttribute"})) {
                scope.add_class(type);
                const auto names = scope.marks().arguments(mark).strings;
                return SharedScope{SharedScope::Collection, std::string(names.empty() ? "" : names.front())};
            }
        }
        return std::nullopt;
    }

    void add_fixtures(TypeId type, ScopeBuilder& scope) const override {
        auto& program = scope.program();
        const auto add_arguments = [&](Unit& unit, Token instance) {
            each_named_type(*unit.image, instance, [&](Token named, bool argument) {
                if (argument) {
                    scope.add_class(TypeUse{&unit, named});
                }
            });
        };
        for (const auto& [unit, contract] : program.interfaces(type)) {
            if (!is_one_of(unit->image->type_name(contract).name,
                           {"IClassFixture`1", "ICollectionFixture`1", "IAssemblyFixture`1"})) {
                continue;
            }
            add_arguments(*unit, contract);
            // A generic base class or interface may leave the fixture's type to those that derive from it.
            if (has_type_variable(TypeSpec(unit->image->metadata(), contract.row()).signature())) {
                for (const auto derived : program.ancestry(type)) {
                    add_arguments(*derived.unit, derived.get().extends());
                }
                for (const auto& [other_unit, other] : program.interfaces(type)) {
                    add_arguments(*other_unit, other);
                }
            }
        }
    }

    bool joins(const SharedScope& collection, const std::vector<Mark>& marks, Marks& reader) const override {
        return std::ranges::any_of(marks, [&](Mark mark) {
            if (!mark.is({"CollectionAttribute", "CollectionAttribute`1", "ICollectionAttribute"})) {
                return false;
            }
            // An attribute of the suite's own chooses the collection in code.
            const auto arguments = reader.arguments(mark);
            return !mark.type->names.front().starts_with("CollectionAttribute") ||
                   std::ranges::count(arguments.strings, collection.name) > 0 ||
                   std::ranges::count(arguments.types, collection.type) > 0;
        });
    }

    [[nodiscard]] bool orders_tests(Mark mark) const override {
        return mark.is(
            {"TestCaseOrdererAttribute", "ITestCaseOrdererAttribute", "ITestMethodOrdererAttribute"});
    }

private:
    static bool has_type_variable(Cursor signature) {
        struct Finder : TypeVisitor {
            bool found = false;
            void variable(Element /*kind*/, std::uint32_t /*index*/) { found = true; }
        } finder;
        walk_type(signature, finder);
        return finder.found;
    }
};

}  // namespace

const Dialect& xunit_dialect() {
    static const Xunit dialect;
    return dialect;
}

}  // namespace testtrace
