#include "fingerprint/generated_names.h"

#include <algorithm>

#include "support/text.h"

namespace testtrace {
namespace {

[[gnu::flatten]] bool precedes_ordinal(std::string_view kept) {
    const auto ends_with_any = [&](auto... endings) { return (kept.ends_with(endings) || ...); };
    using namespace std::string_view_literals;
    return ends_with_any("__"sv, '|', '@', '$', '<', " at line "sv, "DisplayClass"sv, "AnonymousType"sv,
                         "AnonymousDelegate"sv, "StateMachine"sv);
}

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool is_in_ordinal(char c) {
    return is_digit(c) || c == '_' || c == '-';
}

/// How long the run of numbers is that starts `text`, as in `3_0`, `12-3` and `_4`.
std::size_t ordinal_length(std::string_view text) {
    std::size_t length = 0;
    for (std::size_t index = 0; index < text.size() && is_in_ordinal(text[index]); ++index) {
        length = is_digit(text[index]) ? index + 1 : length;
    }
    return length;
}

std::size_t path_hash_length(std::string_view text) {
    constexpr std::size_t shortest = 32;
    const auto length = std::min(text.size(), text.find_first_not_of("0123456789ABCDEF"));
    return length >= shortest ? length : 0;
}

}  // namespace

bool is_hidden(std::string_view type) {
    if (!is_generated(type)) {
        return false;
    }
    const auto file_local = type.find(">F");
    return !contains(type, "AnonymousType") &&
           (file_local == std::string_view::npos || path_hash_length(type.substr(file_local + 2)) == 0);
}

[[gnu::flatten]] std::string stable_name(std::string_view name) {
    std::string kept(name);
    std::size_t size = 0;
    while (!name.empty()) {
        const std::string_view before(kept.data(), size);
        const char next = name.front();
        std::size_t dropped = before.ends_with(">F") ? path_hash_length(name) : 0;
        if (dropped == 0 && is_in_ordinal(next) && precedes_ordinal(before)) {
            dropped = ordinal_length(name);
        }
        if (dropped == 0) {
            kept[size++] = next;
        }
        name.remove_prefix(std::max<std::size_t>(dropped, 1));
    }
    kept.resize(size);
    return kept;
}

bool is_cache_field(std::string_view name) {
    const bool is_method_group =
        name.starts_with('<') && ordinal_length(name.substr(1)) > 0 && contains(name, ">__");
    return is_method_group || name.starts_with("<>9__") || name.starts_with("<>p__") ||
           name.starts_with("$I");
}

}  // namespace testtrace
