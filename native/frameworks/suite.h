// The tests of a build, and all that the runner does on their behalf.
#pragma once

#include "frameworks/test_name.h"
#include "link/program.h"

namespace testtrace {

using ScopeIndex = std::uint32_t;

/// A type as some assembly names it, which works for types that cannot be read too.
struct TypeUse {
    Unit* unit = nullptr;
    Token token;

    bool operator==(const TypeUse&) const = default;
};

/// What the runner does for a test, a class, a collection, a namespace or an assembly.
struct Scope {
    std::vector<ScopeIndex> parents;
    std::vector<MethodId> methods;  ///< It calls these. Overrides count too.
    std::vector<TypeUse> constructed;
    std::vector<AttributeId> attributes;  ///< It reads these, which runs their code.
    std::vector<Unit*> assemblies;        ///< It loads these.

    /// Covers the attributes and the names of all the above, and the parents. A hook that was removed is
    /// nowhere in the new build, but shows here.
    Hash identity = 0;
    bool pinned = false;  ///< A trait or category asks that its tests always run.
};

struct Test {
    TestName name;
    TypeId type;
    ScopeIndex scope = 0;

    /// The tests that the runner must run first, on whose outcome this one depends.
    std::vector<std::uint32_t> prerequisites;
};

struct Suite {
    std::vector<Scope> scopes;
    std::vector<Test> tests;  ///< Those of one assembly are next to each other.
    std::vector<MethodId> test_methods;

    /// Why there may be tests that are not listed. Empty if there are none.
    std::string incomplete;

    /// What baselines store of a test.
    [[nodiscard]] Hash identity(const Test& test) const {
        return hash_all(scopes[test.scope].identity, test.type.unit->name, test.name.full_name());
    }
};

/// Finds the tests in one assembly, given its file name, or else in all.
Suite find_tests(Program& program, std::string_view test_assembly);

}  // namespace testtrace
