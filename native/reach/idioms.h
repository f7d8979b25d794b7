// Patterns of code that look like reflection, or like a way to everything, and are not.
#pragma once

#include <span>

#include "image/il.h"
#include "link/program.h"
#include "reach/powers.h"

namespace testtrace {

/// Whether the first instruction yields a Type or an assembly's path that the next ones use up harmlessly:
/// `typeof(A).Name`, `a.GetType() == typeof(B)`, `Path.GetDirectoryName(assembly.Location)`.
bool opens_no_door(const Assembly& assembly, std::span<const Instruction> code);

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

/// A class in which a source generator lists every test for the runner. Discovery stands in for it.
bool is_test_registry(TypeId type);

/// An attribute in which builds stamp a version.
bool is_version_attribute(TypeName type);

}  // namespace testtrace
