#pragma once

#include <algorithm>
#include <string>

#include "image/assembly.h"

namespace testtrace {

/// The operand of an `ldstr`, which is UTF-16.
class Literal {
public:
    Literal(const Assembly& assembly, Token token) : bytes_(assembly.metadata().user_string(token)) {}

    [[nodiscard]] std::string_view bytes() const { return bytes_; }

    [[nodiscard]] bool ends_with(std::string_view ascii) const {
        if (bytes_.size() < 2 * ascii.size()) {
            return false;
        }
        const auto tail = bytes_.substr(bytes_.size() - 2 * ascii.size());
        return std::ranges::all_of(std::views::iota(std::size_t{0}, ascii.size()), [&](std::size_t index) {
            return tail[2 * index] == ascii[index] && tail[2 * index + 1] == 0;
        });
    }

    /// Empty for a literal that is not text, such as half of a surrogate pair.
    [[nodiscard]] std::string utf8() const try {
        std::u16string units(bytes_.size() / 2, u'\0');
        std::memcpy(units.data(), bytes_.data(), bytes_.size());
        const auto text = Path(units).u8string();
        return {text.begin(), text.end()};
    } catch (const std::runtime_error&) {
        return {};
    }

private:
    std::string_view bytes_;
};

}  // namespace testtrace
