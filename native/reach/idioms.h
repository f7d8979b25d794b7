// Patterns of code that mean less than they seem to, or more.
#pragma once

#include <span>

#include "image/il.h"
#include "link/program.h"
#include "reach/powers.h"

namespace testtrace {

/// False if neither `opens_no_door` nor `literal_member_names` can hold for a call of this MemberRef.
bool starts_idiom(const Assembly& assembly, Token method);

/// Whether the first instruction yields a Type, or an assembly's name or path, that the next ones use up
/// harmlessly:
/// `typeof(A).Name`, `a.GetType() == typeof(B)`, `Path.GetDirectoryName(assembly.Location)`.
bool opens_no_door(const Assembly& assembly, Cursor code);

struct MemberNames {
    std::vector<std::string> names;
    Powers powers;  ///< What remains of the call's powers.
};

/// The names that the call at `index` may look up, if they are all literals: `type.GetMethod("Run", flags)`,
/// and `target.Run()` on a `dynamic` target.
std::optional<MemberNames> literal_member_names(const Assembly& assembly, std::span<const Instruction> code,
                                                std::size_t index);

/// Whether a MethodSpec in `caller` is how `new T()` is compiled, for a `T` with the `new()` constraint.
bool is_constrained_new(MethodId caller, Token instance);

/// Whether a method is `Unsafe.As`, which can pass any object off as an instance of a class.
bool is_unchecked_cast(const Assembly& assembly, Token method);

/// The property of a record that yields its type, which its other members only compare.
bool is_record_contract(MethodId method);

/// A class that a build adds to list every test, or to filter them. Discovery stands in for it.
bool is_runner_plumbing(TypeId type);

/// An interface by which a library learns to make instances: a runner of test data, a mock of type matchers.
bool asks_to_be_constructed(TypeName contract);

/// An interface whose methods the runtime lends to objects that are `IDynamicInterfaceCastable`.
bool is_cast_target(TypeId type);

/// An event source reads the declarations of its own class. `ancestry` is that of Program.
bool is_event_source(const std::vector<TypeId>& ancestry);

/// Whether a native import has a marshaller that the runtime finds by its name.
bool has_custom_marshaller(MethodId method);

/// The exception of an assertion library.
bool is_assertion_failure(TypeName type);

/// An attribute in which builds stamp a version.
bool is_version_attribute(TypeName type);

}  // namespace testtrace
