// The assemblies of one build, and what their references to each other mean.
#pragma once

#include <algorithm>
#include <deque>
#include <optional>
#include <unordered_map>

#include "build/output.h"
#include "fingerprint/keys.h"

namespace testtrace {

struct Unit;

/// How many one type may have, with all that it inherits.
inline constexpr std::size_t most_interfaces = 10'000;

/// A definition. A row of 0 with a unit means that the unit is known, but cannot be read or lacks it.
template <typename Handle>
struct Definition {
    Unit* unit = nullptr;
    Row row = 0;

    explicit operator bool() const { return row != 0; }
    bool operator==(const Definition&) const = default;

    [[nodiscard]] bool is_own() const;
    [[nodiscard]] const Assembly& image() const;
    [[nodiscard]] Token token() const { return {Handle::table, row}; }
    [[nodiscard]] Handle get() const { return {image().metadata(), row}; }
};

using TypeId = Definition<TypeDef>;
using MethodId = Definition<MethodDef>;
using AttributeId = Definition<CustomAttribute>;

/// An assembly that the program holds or names.
struct Unit {
    std::uint32_t index = 0;
    std::string name;
    const OwnAssembly* own = nullptr;
    bool in_output = false;
    bool varies_by_platform = false;  ///< There are several files of it, and `image` may be a mere facade.

    /// Null for one that is not in the output, like those of the shared frameworks, or cannot be read.
    const Assembly* image = nullptr;
    std::optional<Keys> keys;

private:
    friend class Program;
    std::unique_ptr<Assembly> opened_;
    std::unordered_map<Hash, Row> types_by_key_;
    /// For the types that have too many methods to search, by name and signature.
    std::unordered_map<Row, std::unordered_map<Hash, Row>> methods_of_wide_types_;
    std::vector<Unit*> assembly_refs_;
    std::vector<TypeId> type_refs_;
    std::vector<MethodId> member_refs_;
};

template <typename Handle>
bool Definition<Handle>::is_own() const {
    return row != 0 && unit->own != nullptr;
}

template <typename Handle>
const Assembly& Definition<Handle>::image() const {
    return *unit->image;
}

inline TypeId owner_of(MethodId method) {
    return {method.unit, method.image().owner(method.token())};
}

/// That of the outermost type, for a nested one.
inline std::string_view name_space_of(TypeId type) {
    while (const Row outer = type.image().enclosing(type.row)) {
        type.row = outer;
    }
    return type.get().name_space();
}

/// Opens packages and resolves references on demand. Not for use by two threads at once.
class Program {
public:
    /// `output` must outlive this object.
    explicit Program(const Output& output);

    [[nodiscard]] const Output& output() const { return *output_; }

    /// In the order of Output::own.
    [[nodiscard]] const std::vector<Unit*>& own() const { return own_; }

    /// The assembly that the runtime would bind this name to. A name always has a unit.
    Unit& unit_named(std::string_view name, const Unit& from);

    /// The same for an AssemblyRef of `from`.
    Unit& referenced_unit(Unit& from, Token reference);

    /// Those that were asked for so far.
    [[nodiscard]] std::deque<Unit>& units() { return units_; }

    /// The units of that name which were asked for so far.
    [[nodiscard]] std::vector<Unit*> known_units(std::string_view name) const;

    /// A TypeDef, a TypeRef, or the generic type of a TypeSpec. Other types have no unit.
    TypeId type(Unit& from, Token type);

    /// A MethodDef, MemberRef or MethodSpec. A row is found only in own code.
    MethodId method(Unit& from, Token method);

    /// The types in a name as attributes and reflection spell it, with those of its type arguments.
    std::vector<TypeId> types_named(Unit& from, std::string_view name);

    /// The type and its base types, as far as they can be read.
    std::vector<TypeId> ancestry(TypeId type);

    /// Every interface of the type and its base types, as (the unit that names it, its token). For each,
    /// `type` gives a unit.
    std::vector<std::pair<Unit*, Token>> interfaces(TypeId type);

private:
    Unit& add_unit(std::string_view name);
    Unit& open_unit(std::string_view name);
    static void index_types(Unit& in, Row outer, Hash outer_key);
    static Row find_method(TypeId owner, std::string_view name, Hash signature);
    TypeId find_type(Unit& first, Hash key, TypeName outermost);
    TypeId resolve(Unit& from, TypeRef reference);
    MethodId resolve(Unit& from, MemberRef reference);

    const Output* output_;
    std::deque<Unit> units_;
    std::vector<Unit*> own_;
    std::unordered_map<std::string, std::vector<Unit*>> by_name_;  ///< In lower case.
};

}  // namespace testtrace
