#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace testtrace {

/// A set of small numbers. It grows as needed.
class Bits {
public:
    using Word = std::uint64_t;
    static constexpr std::size_t word_size = 64;

    static constexpr std::size_t words_for(std::size_t count) { return (count + word_size - 1) / word_size; }
    static constexpr Word mask_of(std::size_t number) { return Word{1} << number % word_size; }

    [[nodiscard]] Word word(std::size_t index) const { return index < words_.size() ? words_[index] : 0; }
    [[nodiscard]] std::span<const Word> words() const { return words_; }

    [[nodiscard]] bool has(std::size_t number) const {
        return (word(number / word_size) & mask_of(number)) != 0;
    }
    [[nodiscard]] bool has_any(std::span<const std::uint32_t> numbers) const {
        return std::ranges::any_of(numbers, [&](std::uint32_t number) { return has(number); });
    }
    [[nodiscard]] bool empty() const {
        return std::ranges::all_of(words_, [](Word one) { return one == 0; });
    }

    void add(std::size_t number) {
        if (number / word_size >= words_.size()) {
            words_.resize(number / word_size + 1);
        }
        words_[number / word_size] |= mask_of(number);
    }
    void add(std::span<const Word> more) {
        words_.resize(std::max(words_.size(), more.size()));
        std::ranges::transform(more, words_, words_.begin(), std::bit_or());
    }
    void add(const Bits& more) { add(more.words()); }

    void remove(std::size_t number) {
        if (has(number)) {
            words_[number / word_size] ^= mask_of(number);
        }
    }
    void keep(const Bits& other) {
        for (std::size_t index = 0; index < words_.size(); ++index) {
            words_[index] &= other.word(index);
        }
    }

    /// Calls `visit(number)` in rising order.
    template <typename Visit>
    void each(Visit visit) const {
        for (std::size_t index = 0; index < words_.size(); ++index) {
            for (Word rest = words_[index]; rest != 0; rest &= rest - 1) {
                visit(static_cast<std::uint32_t>(index * word_size) +
                      static_cast<std::uint32_t>(std::countr_zero(rest)));
            }
        }
    }

private:
    std::vector<Word> words_;
};

}  // namespace testtrace
