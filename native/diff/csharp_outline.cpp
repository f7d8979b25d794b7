#include "diff/csharp_outline.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "diff/csharp_tokens.h"
#include "support/error.h"
#include "support/text.h"

namespace testtrace {
namespace {

constexpr std::size_t longest_header = 1000;

enum class Scope : std::uint8_t { Namespace, Type, Accessors };

int bracket_step(const SourceToken& token) {
    if (token.kind != SourceToken::Symbol) {
        return 0;
    }
    return contains("([{", token.text) ? 1 : (contains(")]}", token.text) ? -1 : 0);
}

/// All branches of an `#if` are read as one text. That shows the true nesting only if each is balanced.
void check_directives(std::span<const SourceToken> tokens) {
    std::vector<int> depths;
    int depth = 0;
    for (const auto& token : tokens) {
        depth += bracket_step(token);
        const auto name = token.kind == SourceToken::Directive ? trim(token.text.substr(1)) : "";
        const bool ends_branch = name.starts_with("el") || name.starts_with("endif");
        if (name.starts_with("line")) {
            throw Error("#line hides where its code is");
        }
        if (!depths.empty() && (depth < depths.back() || (ends_branch && depth != depths.back()))) {
            throw Error("the brackets in a branch of #if do not balance");
        }
        if (name.starts_with("if")) {
            depths.push_back(depth);
        } else if (name.starts_with("endif") && !depths.empty()) {
            depths.pop_back();
        }
    }
}

class Outliner {
public:
    explicit Outliner(std::span<const SourceToken> tokens) : tokens_(tokens) {}

    std::vector<Declaration> read() && {
        while (next_ < tokens_.size()) {
            step(tokens_[next_]);
        }
        if (scopes_.size() != 1) {
            throw Error("its braces do not balance");
        }
        finish();
        return std::move(outline_);
    }

private:
    void step(const SourceToken& token) {
        const auto text = token.text;
        if (text == "{") {
            open_brace();
        } else if (text == "}" || text == ";") {
            if (text == "}" && scopes_.size() == 1) {
                throw Error("its braces do not balance");
            }
            scopes_.resize(scopes_.size() - (text == "}" ? 1 : 0));
            declare_until(next_ + 1);
            finish();
        } else if (in_type() && (text == "=>" || starts_initial_value(text) || starts_constructor_call())) {
            read_expression(text);
        } else if (token.kind == SourceToken::Directive && current_.tokens.empty()) {
            declare_until(next_ + 1);
            finish();
        } else {
            if (token.kind <= SourceToken::Symbol && text != "[") {
                header_.push_back(text);
            }
            // Each `=` searches the header. Outside types, this may be a long top-level statement.
            if (in_type() && header_.size() > longest_header) {
                throw Error("a declaration is too long");
            }
            declare_until(end_of_group(next_));
        }
    }

    void open_brace() {
        const bool declares_type = is_type_header();
        if (declares_type || has("namespace")) {
            return enter(declares_type ? Scope::Type : Scope::Namespace);
        }
        if (has("enum") || !in_type()) {
            declare_until(end_of_group(next_));  // Enum members, or a block among top-level statements.
            return finish();
        }
        if (scopes_.back() == Scope::Accessors || is_method_header()) {
            return finish_with_body(end_of_group(next_));
        }
        enter(Scope::Accessors);
    }

    /// From `=>`, `=` or the `:` of `: base(...)` to the end of the member.
    void read_expression(std::string_view opener) {
        auto end = next_;
        bool takes_block = opener == ":";
        bool declares_more = false;
        for (bool done = false; !done; end = end_of_group(end)) {
            if (end == tokens_.size() || bracket_step(tokens_[end]) < 0) {
                throw Error("an expression does not end");
            }
            takes_block = takes_block && text_at(end) != "=>";
            done = text_at(end) == ";" || (takes_block && text_at(end) == "{");
            // `int a = 1, b;` Other commas at this level are between type arguments.
            declares_more |= opener == "=" && text_at(end) == "," && is_one_of(text_at(end + 2), {"=", ";"});
        }
        if (declares_more || has("const")) {
            declare_until(end);
            return finish();
        }
        if (!is_method_header()) {
            current_.tokens.push_back(opener);  // `int X = 1;` is a field, and `int X => 1;` a property.
        }
        finish_with_body(end);
    }

    [[nodiscard]] bool starts_initial_value(std::string_view text) const {
        return text == "=" && !has("operator");
    }

    [[nodiscard]] bool starts_constructor_call() const {
        return text_at(next_) == ":" && is_one_of(text_at(next_ + 1), {"base", "this"});
    }

    /// `class` and `struct` are constraints too, but only after a method's parameters.
    [[nodiscard]] bool is_type_header() const {
        const auto parameters = std::ranges::find(header_, "(");
        return std::any_of(header_.begin(), parameters, [](std::string_view word) {
            return is_one_of(word, {"class", "struct", "interface", "record", "extension"});
        });
    }

    /// A property of a tuple type has parentheses too, but ends with its name.
    [[nodiscard]] bool is_method_header() const {
        constexpr std::array<std::string_view, 2> constrained = {"(", "where"};
        return !header_.empty() &&
               (header_.back() == "(" || !std::ranges::search(header_, constrained).empty());
    }

    /// A partial method may have had no body, and calls to a conditional one vanish from the IL.
    [[nodiscard]] bool is_plain_method() const {
        return scopes_.back() == Scope::Type && is_method_header() &&
               std::ranges::none_of(current_.tokens, [](std::string_view token) {
                   return is_one_of(token, {"partial", "operator", "~"}) ||
                          token.starts_with("Conditional") || token.starts_with('#');
               });
    }

    [[nodiscard]] bool in_type() const { return scopes_.back() != Scope::Namespace; }
    [[nodiscard]] bool has(std::string_view word) const {
        return std::ranges::find(header_, word) != header_.end();
    }
    [[nodiscard]] std::string_view text_at(std::size_t index) const {
        return index < tokens_.size() ? tokens_[index].text : "";
    }

    /// The index after a token, or after its partner if it opens a bracket.
    [[nodiscard]] std::size_t end_of_group(std::size_t index) const {
        for (int depth = 0; index < tokens_.size();) {
            depth += bracket_step(tokens_[index++]);
            if (depth == 0) {
                return index;
            }
        }
        throw Error("its brackets do not balance");
    }

    void enter(Scope scope) {
        declare_until(next_ + 1);
        finish();
        scopes_.push_back(scope);
    }

    void declare_until(std::size_t end) {
        for (; next_ < end; ++next_) {
            current_.tokens.push_back(tokens_[next_].text);
        }
    }

    void finish_with_body(std::size_t end) {
        const auto last = tokens_[end - 1].text;
        current_.body = {tokens_[next_].text.begin(), last.end()};
        current_.is_plain_method = is_plain_method();
        for (; next_ < end; ++next_) {
            if (const auto& token = tokens_[next_]; token.kind == SourceToken::Directive) {
                current_.tokens.push_back(token.text);
                current_.is_plain_method = false;
            }
        }
        finish();
    }

    void finish() {
        outline_.push_back(std::exchange(current_, {}));
        header_.clear();
    }

    std::span<const SourceToken> tokens_;
    std::size_t next_ = 0;
    std::vector<Scope> scopes_{Scope::Namespace};
    Declaration current_;
    /// The words and symbols of `current_`, without attributes. `(` stands for a whole group.
    std::vector<std::string_view> header_;
    std::vector<Declaration> outline_;
};

}  // namespace

std::vector<Declaration> csharp_outline(std::string_view source, bool with_documentation) {
    auto tokens = csharp_tokens(source);
    if (!with_documentation) {
        std::erase_if(tokens, [](const auto& token) { return token.kind == SourceToken::Documentation; });
    }
    check_directives(tokens);
    return Outliner(tokens).read();
}

}  // namespace testtrace
