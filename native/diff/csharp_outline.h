// Splits a C# file into what is declared and what is executed.
//
// An edit inside a body changes the IL of that body's methods and nothing else. An edit anywhere else (a
// constant, a signature, an attribute, a using, a base list) can change how code in any file compiles. So
// text counts as a body only where it is recognised as one, and everything else as a declaration.
#pragma once

#include <string_view>
#include <vector>

namespace testtrace {

/// A declaration up to its body, or up to its next `{`, `}` or `;`. Views point into the source.
struct Declaration {
    /// Its tokens, and any directive inside the body, since that applies to what follows too.
    std::vector<std::string_view> tokens;

    /// The block or expression of a method, constructor or accessor, or the initial value of a variable.
    std::string_view body;

    /// It is an ordinary method, whose addition can affect only the code that gets to call it.
    bool is_plain_method = false;
};

/// `with_documentation` makes documentation comments a part of declarations. Throws Error for text whose
/// structure is not certain.
std::vector<Declaration> csharp_outline(std::string_view source, bool with_documentation);

}  // namespace testtrace
