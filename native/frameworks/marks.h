// Attributes as test frameworks see them: by what they derive from and implement.
#pragma once

#include <map>

#include "fingerprint/values.h"
#include "link/program.h"

namespace testtrace {

/// An attribute class.
struct MarkType {
    /// Its own name, then those of its base types and interfaces, which need no namespace to be told apart
    /// once it is known that they come from a runner.
    std::vector<std::string_view> names;
    std::string_view runner;    ///< The assembly of a test framework that it derives from, if any.
    bool is_for_tools = false;  ///< The compiler's or a debugger's, with no effect on a test.
};

/// One attribute on one declaration.
struct Mark {
    AttributeId id;
    const MarkType* type;

    /// Whether it is, derives from or implements one of these types of a test framework.
    [[nodiscard]] bool is(std::initializer_list<std::string_view> names) const;
    [[nodiscard]] bool is_for_runner() const { return !type->runner.empty(); }
};

struct MarkArguments {
    std::vector<std::string_view> strings;
    std::vector<TypeId> types;  ///< From `typeof`, and the type arguments of a generic attribute.
    std::vector<std::string_view> values;
};

class Marks {
public:
    explicit Marks(Program& program) : program_(&program) {}

    [[nodiscard]] Program& program() const { return *program_; }

    /// Those on one declaration, but for the tools' own.
    std::vector<Mark> on(Unit& unit, Token owner);

    template <typename Handle>
    std::vector<Mark> on(Definition<Handle> owner) {
        return on(*owner.unit, owner.token());
    }

    /// Those on a type, its base types and its interfaces.
    std::vector<Mark> inherited(TypeId type);

    MarkArguments arguments(Mark mark);
    Hash hash(Mark mark);

private:
    MarkType classify(Unit& unit, Token type);

    Program* program_;
    std::map<std::pair<Unit*, std::uint32_t>, MarkType> types_;  ///< By constructor.
    std::map<Unit*, Values> values_;
};

bool any_is(const std::vector<Mark>& marks, std::initializer_list<std::string_view> names);

}  // namespace testtrace
