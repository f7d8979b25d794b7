#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace testtrace {

/// XXH3, which is the same on every platform. Baselines store these.
using Hash = std::uint64_t;

Hash hash_of(std::string_view bytes, Hash seed = 0);

/// The same as `hash_of` over all that `next` returns before its first empty piece.
Hash hash_of_pieces(const std::function<std::string_view()>& next);

/// Folds one more number into a hash. Order matters.
Hash combine(Hash hash, std::uint64_t number);

/// Folds numbers and texts into one hash, in order.
template <typename... Parts>
Hash hash_all(Hash hash, const Parts&... parts) {
    const auto add = [&]<typename Part>(const Part& part) {
        if constexpr (std::is_convertible_v<Part, std::string_view>) {
            hash = combine(hash, hash_of(part));
        } else {
            hash = combine(hash, static_cast<std::uint64_t>(part));
        }
    };
    (add(parts), ...);
    return hash;
}

}  // namespace testtrace
