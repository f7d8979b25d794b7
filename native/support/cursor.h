#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "support/error.h"

namespace testtrace {

static_assert(std::endian::native == std::endian::little, "numbers are copied from files as they are");

/// A file's name and bytes, from which errors get their file and offset.
struct Source {
    std::string_view name;
    std::string_view bytes;
};

/// Reads forward through a part of a Source. Every read is checked, and throws Error past the end.
/// Inlining is forced, because compilers give up on it in units as large as ours.
class Cursor {
public:
    Cursor(const Source& source, std::string_view part) : source_(&source), rest_(part) {}

    [[nodiscard]] bool done() const { return rest_.empty(); }
    [[nodiscard]] std::string_view rest() const { return rest_; }

    [[gnu::always_inline]] std::string_view take(std::size_t count) {
        if (count > rest_.size()) {
            fail("the data ends too early");
        }
        auto taken = rest_;
        taken.remove_suffix(rest_.size() - count);
        rest_.remove_prefix(count);
        return taken;
    }

    [[gnu::always_inline]] Cursor& skip(std::size_t count) {
        take(count);
        return *this;
    }

    /// Takes `count` bytes, as a cursor of their own.
    [[gnu::always_inline]] Cursor part(std::size_t count) { return {*source_, take(count)}; }

    /// A cursor that starts `offset` bytes further on.
    [[nodiscard, gnu::always_inline]] Cursor at(std::size_t offset) const {
        return Cursor(*this).skip(offset);
    }

    /// Takes the text up to a zero byte, and that byte.
    [[gnu::always_inline]] std::string_view c_string() {
        const auto text = take(rest_.find('\0'));
        rest_.remove_prefix(1);
        return text;
    }

    template <typename Number, std::size_t Size = sizeof(Number)>
    [[gnu::always_inline]] Number number() {
        Number value{};
        const auto bytes = take(Size);
        std::memcpy(&value, bytes.data(), bytes.size());
        return value;
    }

    [[gnu::always_inline]] std::uint8_t u8() { return number<std::uint8_t>(); }
    [[gnu::always_inline]] std::uint16_t u16() { return number<std::uint16_t>(); }
    [[gnu::always_inline]] std::uint32_t u32() { return number<std::uint32_t>(); }
    std::uint64_t u64() { return number<std::uint64_t>(); }
    [[nodiscard, gnu::always_inline]] std::uint8_t peek() const { return Cursor(*this).u8(); }

    [[noreturn, gnu::cold, gnu::noinline]] void fail(std::string_view reason) const {
        throw Error(source_->name, static_cast<std::size_t>(rest_.data() - source_->bytes.data()), reason);
    }

private:
    const Source* source_;
    std::string_view rest_;
};

}  // namespace testtrace
