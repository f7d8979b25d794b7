// What all frameworks have in common. They construct classes, call the members that carry their attributes,
// and follow the names and types in those attributes to data sources.
#pragma once

#include "frameworks/marks.h"
#include "frameworks/suite.h"

namespace testtrace {

class ScopeBuilder {
public:
    ScopeBuilder(Marks& marks, Suite& suite) : marks_(&marks), suite_(&suite) {}

    [[nodiscard]] Marks& marks() const { return *marks_; }
    [[nodiscard]] Program& program() const { return marks_->program(); }

    void add_parent(ScopeIndex parent);
    void add_assembly(Unit& unit) { scope_.assemblies.push_back(&unit); }

    /// The runner makes an instance: with its fixtures, hooks, injected members and attributes.
    void add_class(TypeUse type);
    void add_class(TypeId type) { add_class(TypeUse{type.unit, type.token()}); }

    /// The runner calls it, and reads its attributes and those of its parameters. Data sources that they
    /// name are looked for in `host`.
    void add_method(MethodId method, TypeId host);

    void add_marks(const std::vector<Mark>& marks, TypeId host);

    /// Adds the scope to the suite.
    ScopeIndex finish();

private:
    void add_call(MethodId method);
    void add_hooks(TypeId holder, TypeId host);
    void add_sources(Mark mark, TypeId host);
    void add_members_named(std::string_view name, TypeId type);

    Marks* marks_;
    Suite* suite_;
    Scope scope_;
};

}  // namespace testtrace
