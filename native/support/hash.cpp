#include "support/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>

namespace testtrace {

Hash hash_of(std::string_view bytes, Hash seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

Hash hash_of_pieces(const std::function<std::string_view()>& next) {
    XXH3_state_t state{};
    XXH3_64bits_reset(&state);
    for (auto piece = next(); !piece.empty(); piece = next()) {
        XXH3_64bits_update(&state, piece.data(), piece.size());
    }
    return XXH3_64bits_digest(&state);
}

[[gnu::flatten]] Hash combine(Hash hash, std::uint64_t number) {
    const std::array pair{hash, number};
    return XXH3_64bits(pair.data(), sizeof pair);
}

}  // namespace testtrace
