#include "frameworks/suite.h"

#include "build/runner_files.h"
#include "fingerprint/generated_names.h"
#include "frameworks/dialect.h"
#include "support/text.h"

namespace testtrace {
namespace {

/// Whether a dialect says yes to `question` about one of `marks`.
bool any_mark(const std::vector<Mark>& marks, bool (Dialect::*question)(Mark) const) {
    return std::ranges::any_of(marks, [&](Mark mark) {
        return std::ranges::any_of(dialects(),
                                   [&](const auto* dialect) { return (dialect->*question)(mark); });
    });
}

class Discovery {
public:
    explicit Discovery(Program& program) : program_(program), marks_(program) {}

    Suite find(std::string_view test_assembly) && {
        std::vector<Unit*> units;
        std::ranges::copy_if(program_.own(), std::back_inserter(units),
                             [&](Unit* unit) { return unit->own->is_top_level() && leads_to_runner(*unit); });
        for (auto* unit : units) {
            find_shared_scopes(*unit);
        }
        for (auto* unit : units) {
            if (test_assembly.empty() || unit->own->path == test_assembly) {
                find_in_assembly(*unit);
            }
        }
        return std::move(suite_);
    }

private:
    /// The methods of one name in a class and its base types.
    struct Candidate {
        std::vector<MethodId> methods;
        std::vector<Mark> marks;
    };

    /// An assembly that only inherits its tests need not name the framework itself.
    bool leads_to_runner(Unit& unit) {
        const auto [place, is_new] = leads_to_runner_.try_emplace(&unit, is_runner_assembly(unit.name));
        if (is_new && !place->second && unit.image != nullptr) {
            place->second =
                std::ranges::any_of(all<AssemblyRef>(unit.image->metadata()), [&](auto reference) {
                    return is_runner_assembly(reference.name()) ||
                           (unit.own != nullptr &&
                            leads_to_runner(program_.referenced_unit(unit, reference.token())));
                });
        }
        return place->second;
    }

    static auto classes_of(Unit& unit) {
        return unit.image->metadata().rows(Table::TypeDef) | std::views::transform([&unit](Row row) {
                   return TypeId{&unit, row};
               }) |
               std::views::filter([](TypeId type) { return !is_hidden(type.get().name()); });
    }

    void find_shared_scopes(Unit& unit) {
        for (const auto type : classes_of(unit)) {
            for (const auto* dialect : dialects()) {
                ScopeBuilder scope(marks_, suite_);
                if (auto shared = dialect->declared_by(type, scope)) {
                    shared->type = type;
                    shared->scope = scope.finish();
                    shared_.emplace_back(dialect, *shared);
                }
            }
        }
    }

    void find_in_assembly(Unit& unit) {
        ScopeBuilder scope(marks_, suite_);
        scope.add_assembly(unit);
        auto marks = marks_.on(unit, unit.image->definition().token());
        std::erase_if(marks, [](Mark mark) { return !mark.is_for_runner(); });
        scope.add_marks(marks, {});
        if (const Token entry(unit.image->pe().entry_point()); entry.is(Table::MethodDef)) {
            scope.add_method({&unit, entry.row()}, {});
        }
        const auto assembly_scope = scope.finish();

        const auto first = suite_.tests.size();
        for (const auto type : classes_of(unit)) {
            // A static class is abstract and sealed.
            if (const auto row = type.get(); !row.is_interface() && (!row.is_abstract() || row.is_sealed())) {
                find_in_class(type, assembly_scope, marks);
            }
        }
        link_prerequisites(first);
    }

    std::map<std::string_view, Candidate> candidates_of(TypeId type) {
        auto holders = program_.ancestry(type);
        for (const auto& [unit, token] : program_.interfaces(type)) {
            if (const auto contract = program_.type(*unit, token);
                contract && !std::ranges::count(holders, contract)) {
                holders.push_back(contract);
            }
        }
        std::map<std::string_view, Candidate> candidates;
        for (const auto holder : holders) {
            for (const auto method : holder.get().methods()) {
                auto& candidate = candidates[method.name()];
                candidate.methods.push_back({holder.unit, method.row()});
                std::ranges::copy(marks_.on(candidate.methods.back()), std::back_inserter(candidate.marks));
            }
        }
        return candidates;
    }

    void find_in_class(TypeId type, ScopeIndex assembly_scope, const std::vector<Mark>& on_assembly) {
        std::optional<ScopeIndex> class_scope;
        std::vector<Mark> on_class;
        for (const auto& [name, candidate] : candidates_of(type)) {
            if (any_mark(candidate.marks, &Dialect::makes_tests)) {
                suite_.incomplete = type.image().full_name(type.token()) + " makes up tests while it runs";
            }
            const auto framework = framework_of(candidate.marks);
            if (!framework) {
                continue;
            }
            if (!class_scope) {
                on_class = marks_.inherited(type);
                class_scope = scope_of_class(type, assembly_scope, on_class, on_assembly);
            }
            ScopeBuilder scope(marks_, suite_);
            scope.add_parent(*class_scope);
            for (const auto method : candidate.methods) {
                scope.add_method(method, type);
                suite_.test_methods.push_back(method);
            }
            auto marks = on_class;
            std::ranges::copy(candidate.marks, std::back_inserter(marks));
            suite_.tests.push_back(
                {name_of(*framework, type, candidate.methods, marks), type, scope.finish()});
            marks_of_tests_.push_back(std::move(marks));
        }
    }

    ScopeIndex scope_of_class(TypeId type, ScopeIndex assembly_scope, std::vector<Mark> marks,
                              const std::vector<Mark>& on_assembly) {
        ScopeBuilder scope(marks_, suite_);
        scope.add_parent(assembly_scope);
        scope.add_class(type);
        std::ranges::copy(on_assembly, std::back_inserter(marks));
        const auto name_space = std::string(name_space_of(type)) + ".";
        for (const auto& [dialect, shared] : shared_) {
            // Global hooks count in every assembly: TUnit runs those of a library that the tests refer to.
            if (shared.extent == SharedScope::Collection
                    ? dialect->joins(shared, marks, marks_)
                    : shared.name.empty() || name_space.starts_with(shared.name + ".")) {
                scope.add_parent(shared.scope);
            }
        }
        return scope.finish();
    }

    static TestName name_of(Framework framework, TypeId type, const std::vector<MethodId>& methods,
                            const std::vector<Mark>& marks) {
        TestName name{framework, std::string(name_space_of(type)), type.image().full_name(type.token()),
                      std::string(methods.front().get().name())};
        name.type.erase(0, name.name_space.empty() ? 0 : name.name_space.size() + 1);
        name.parameterized = std::ranges::any_of(methods, [](MethodId method) {
            auto signature = method.get().signature();
            const auto header = read_header(signature);
            return header.parameters() > 0 || header.type_parameters > 0;
        });
        name.explicit_only = any_is(marks, {"ExplicitAttribute"});
        name.fixture_renamed = framework == Framework::NUnit &&
                               (contains(name.type, "`") || any_mark(marks, &Dialect::renames_class));
        return name;
    }

    /// For the tests from `first` on, which are those of one assembly.
    void link_prerequisites(std::size_t first) {
        auto& tests = suite_.tests;
        std::map<Row, std::vector<std::uint32_t>> ordered;
        for (auto index = static_cast<std::uint32_t>(first); index < tests.size(); ++index) {
            if (any_mark(marks_of_tests_[index], &Dialect::orders_tests)) {
                ordered[tests[index].type.row].push_back(index);
            }
            for (const auto& mark : marks_of_tests_[index] | std::views::filter(names_prerequisite)) {
                const auto named = marks_.arguments(mark);
                const auto type = named.types.empty() ? tests[index].type : named.types.front();
                for (auto other = static_cast<std::uint32_t>(first); other < tests.size(); ++other) {
                    if ((named.strings.empty() ||
                         std::ranges::count(named.strings, tests[other].name.method) > 0) &&
                        std::ranges::count(program_.ancestry(tests[other].type), type) > 0) {
                        tests[index].prerequisites.push_back(other);
                    }
                }
            }
        }
        // Tests in an order run together or not at all, which a ring says in the fewest links.
        for (const auto& [type, ring] : ordered) {
            for (std::size_t place = 0; place < ring.size(); ++place) {
                tests[ring[place]].prerequisites.push_back(ring[(place + 1) % ring.size()]);
            }
        }
    }

    Program& program_;
    Marks marks_;
    Suite suite_;
    std::map<Unit*, bool> leads_to_runner_;
    std::vector<std::pair<const Dialect*, SharedScope>> shared_;
    std::vector<std::vector<Mark>> marks_of_tests_;
};

}  // namespace

Suite find_tests(Program& program, std::string_view test_assembly) {
    return Discovery(program).find(test_assembly);
}

}  // namespace testtrace
