#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

namespace testtrace {

/// Gives each weight to one of `count` parts, so that their sums are about equal: the largest that is left
/// goes to the part that has least so far.
inline std::vector<std::size_t> balance(std::span<const double> weights, std::size_t count) {
    std::vector<std::size_t> order(weights.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t index) { return weights[index]; });
    std::vector<double> loads(std::min(count, weights.size()));
    std::vector<std::size_t> parts(weights.size());
    for (const auto index : order) {
        const auto lightest = std::ranges::min_element(loads);
        *lightest += weights[index];
        parts[index] = static_cast<std::size_t>(lightest - loads.begin());
    }
    return parts;
}

}  // namespace testtrace
