// Patterns of code that look like reflection, or like a way to everything, and are not.
#pragma once

#include <span>

#include "image/il.h"
#include "link/program.h"

namespace testtrace {

/// Whether the first instruction yields a Type or an assembly's path that the next ones use up harmlessly:
/// `typeof(A).Name`, `a.GetType() == typeof(B)`, `Path.GetDirectoryName(assembly.Location)`.
bool opens_no_door(const Assembly& assembly, std::span<const Instruction> code);

/// The property of a record that yields its type, which its other members only compare.
bool is_record_contract(MethodId method);

/// A class in which a source generator lists every test for the runner. Discovery stands in for it.
bool is_test_registry(TypeId type);

/// An attribute in which builds stamp a version.
bool is_version_attribute(TypeName type);

}  // namespace testtrace
