#include "diff/csharp_tokens.h"

#include <algorithm>

#include "image/assembly.h"
#include "support/text.h"

namespace testtrace {
namespace {

bool is_word_character(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           (c & 0x80) != 0;
}

bool has_no_effect(std::string_view directive) {
    const auto name = trim(directive.substr(1));
    return name.starts_with("region") || name.starts_with("endregion") || name.starts_with("pragma warning");
}

class Lexer {
public:
    explicit Lexer(std::string_view source) : rest_(source) {}

    std::vector<SourceToken> read_all() {
        std::vector<SourceToken> tokens;
        while (!rest_.empty()) {
            const auto start = rest_;
            const auto kind = read_one(0);
            const auto text = trim(start.substr(0, start.size() - rest_.size()));
            if (kind && (kind != SourceToken::Directive || !has_no_effect(text))) {
                tokens.push_back({*kind, text});
            }
        }
        return tokens;
    }

private:
    /// Nothing for blanks and plain comments. `depth` counts the interpolations around this place.
    std::optional<SourceToken::Kind> read_one(int depth) {
        const char first = peek();
        if (skip_any(" \t\r\n\f\v") > 0) {
            return std::nullopt;
        }
        if (rest_.starts_with("//") || rest_.starts_with("/*")) {
            const bool documentation = rest_.starts_with("///") || rest_.starts_with("/**");
            rest_.starts_with("//") ? skip_line() : skip_block_comment();
            return documentation ? std::optional(SourceToken::Documentation) : std::nullopt;
        }
        if (first == '#') {
            skip_line();
            return SourceToken::Directive;
        }
        const auto quote = std::min(rest_.find_first_not_of("$@"), rest_.size());
        if (quote > nesting_limit) {
            throw Error("a literal has too long a prefix");
        }
        if (first == '\'' || rest_.substr(quote).starts_with('"')) {
            skip_literal(depth);
            return SourceToken::Literal;
        }
        skip(rest_.starts_with("=>") || rest_.starts_with("==") ? 2 : 1);
        if (first != '@' && !is_word_character(first)) {
            return SourceToken::Symbol;
        }
        skip(static_cast<std::size_t>(std::ranges::find_if_not(rest_, is_word_character) - rest_.begin()));
        return SourceToken::Word;
    }

    void skip_literal(int depth) {
        auto dollars = skip_any("$");
        const bool verbatim = skip_any("@") > 0;
        dollars += skip_any("$");
        if (!verbatim && rest_.starts_with(R"(""")")) {
            return skip_raw_string(dollars, depth);
        }
        const char quote = take();
        for (char c = take(); c != quote || (verbatim && rest_.starts_with('"')); c = take()) {
            if (c == '\n' && !verbatim) {
                throw Error("a literal does not end on its line");
            }
            if (c == quote || (c == '\\' && !verbatim) || (c == '{' && dollars > 0 && peek() == '{')) {
                take();
            } else if (c == '{' && dollars > 0) {
                skip_interpolation(depth + 1);
            }
        }
    }

    /// It ends with as many quotes as it starts with, and as many braces as dollars start an interpolation.
    void skip_raw_string(std::size_t dollars, int depth) {
        const auto quotes = skip_any("\"");
        while (true) {
            if (peek() == '"') {
                if (skip_any("\"") >= quotes) {
                    return;
                }
            } else if (const auto braces = skip_any("{"); braces == 0) {
                take();
            } else if (dollars > 0 && braces >= dollars) {
                skip_interpolation(depth + 1);
            }
        }
    }

    /// An expression, and then perhaps a colon and a format, which is plain text.
    void skip_interpolation(int depth) {
        if (depth > nesting_limit) {
            throw Error("strings are nested too deeply");
        }
        for (int open = 0; open > 0 || (peek() != '}' && peek() != ':');) {
            open += contains("([{", rest_.substr(0, 1)) ? 1 : 0;
            open -= contains(")]}", rest_.substr(0, 1)) ? 1 : 0;
            read_one(depth);
        }
        while (take() != '}') {
        }
    }

    void skip_block_comment() {
        const auto end = rest_.find("*/", 2);
        if (end == std::string_view::npos) {
            throw Error("a comment does not end");
        }
        skip(end + 2);
    }

    void skip_line() { skip(rest_.find('\n')); }

    std::size_t skip_any(std::string_view characters) { return skip(rest_.find_first_not_of(characters)); }

    std::size_t skip(std::size_t count) {
        count = std::min(count, rest_.size());
        rest_.remove_prefix(count);
        return count;
    }

    [[nodiscard]] char peek() const {
        if (rest_.empty()) {
            throw Error("a literal does not end");
        }
        return rest_.front();
    }

    char take() {
        const char c = peek();
        skip(1);
        return c;
    }

    std::string_view rest_;
};

}  // namespace

std::vector<SourceToken> csharp_tokens(std::string_view source) {
    return Lexer(source).read_all();
}

}  // namespace testtrace
