// The arguments of a custom attribute: ECMA-335 II.23.3.
#pragma once

#include <optional>
#include <vector>

#include "image/assembly.h"

namespace testtrace {

struct AttributePart {
    enum Kind : std::uint8_t {
        String,
        Type,   ///< The operand of `typeof`, as a name that may be qualified by an assembly.
        Value,  ///< A number, a Boolean, a character or an enum member.
        Frame,  ///< What gives the others their shape: a type tag, a length, a null.
    };

    Kind kind;
    std::string_view member;  ///< The field or property that is set. Empty for a constructor argument.
    std::string_view bytes;
};

/// Flattens the arguments, arrays included, into parts that together say all that the value says.
///
/// A value does not record how wide its enums are, and their assemblies may be out of reach. So each width
/// is tried until one fits the value exactly. If none does, nothing is returned.
std::optional<std::vector<AttributePart>> decode_attribute(const Assembly& assembly,
                                                           CustomAttribute attribute);

}  // namespace testtrace
