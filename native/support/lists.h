#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace testtrace {

/// Lists of items by number, in one array.
template <typename Item>
class Lists {
public:
    Lists() = default;

    /// `each(add)` must call `add(number, item)` in the same way both times that it is called.
    template <typename Each>
    Lists(std::size_t count, Each each) : starts_(count + 2) {
        each([&](std::size_t number, const Item&) { ++starts_[number + 2]; });
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        items_.resize(starts_.back());
        each([&](std::size_t number, const Item& item) { items_[starts_[number + 1]++] = item; });
    }

    std::span<const Item> operator[](std::size_t number) const {
        return {items_.data() + starts_[number], items_.data() + starts_[number + 1]};
    }

private:
    std::vector<std::uint32_t> starts_;
    std::vector<Item> items_;
};

}  // namespace testtrace
