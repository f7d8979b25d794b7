// Just enough of C#'s lexical grammar to know which brackets are real.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace testtrace {

struct SourceToken {
    enum Kind : std::uint8_t {
        Word,           ///< An identifier, a keyword or a run of digits.
        Symbol,         ///< One character, or one of `=>` and `==`.
        Literal,        ///< A character, or a string with all of its interpolations.
        Directive,      ///< A whole line that starts with `#`, bar regions and warnings, which are dropped.
        Documentation,  ///< A `///` or `/**` comment. Other comments are dropped.
    };

    Kind kind;
    std::string_view text;  ///< Points into the source.
};

/// Throws Error for a literal or a comment that does not end.
std::vector<SourceToken> csharp_tokens(std::string_view source);

}  // namespace testtrace
