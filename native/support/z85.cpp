#include "support/z85.h"

#include <array>
#include <cstdint>

namespace testtrace {
namespace {

constexpr std::string_view z85 =
    "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#";
constexpr auto radix = static_cast<std::uint32_t>(z85.size());
constexpr std::size_t group_bytes = 4;
constexpr std::size_t group_digits = 5;

constexpr auto digit_values = [] {
    std::array<std::uint8_t, 0x100> all{};
    for (std::uint8_t value = 0; value < radix; ++value) {
        all.at(static_cast<unsigned char>(z85[value])) = value;
    }
    return all;
}();

}  // namespace

void append_z85(std::string& text, std::string_view bytes) {
    const auto first = text.size();
    text.resize(first + (bytes.size() + group_bytes - 1) / group_bytes * group_digits);
    char* digits = &text[first];
    for (std::size_t start = 0; start < bytes.size(); start += group_bytes, digits += group_digits) {
        std::uint32_t group = 0;
#pragma GCC unroll 4
        for (auto index = start; index != start + group_bytes; ++index) {
            group = group << 8 | (index < bytes.size() ? static_cast<unsigned char>(bytes[index]) : 0U);
        }
#pragma GCC unroll 5
        for (auto place = group_digits; place-- > 0; group /= radix) {
            digits[place] = z85[group % radix];
        }
    }
}

std::string from_z85(std::string_view text) {
    std::string bytes(text.size() / group_digits * group_bytes, '\0');
    for (char* next = bytes.data(); text.size() >= group_digits;
         text.remove_prefix(group_digits), next += group_bytes) {
        std::uint32_t group = 0;
        for (const char digit : text.substr(0, group_digits)) {
            group = group * radix + digit_values[static_cast<unsigned char>(digit)];
        }
        for (auto place = group_bytes; place-- > 0; group >>= 8) {
            next[place] = static_cast<char>(group);
        }
    }
    return bytes;
}

}  // namespace testtrace
