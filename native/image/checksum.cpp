#include "image/checksum.h"

#include <array>
#include <bit>
#include <cstdint>

namespace testtrace {
namespace {

using State = std::array<std::uint32_t, 8>;
constexpr std::size_t block_size = 64;

/// Section 5.3.3
constexpr State initial_state = {0x6A09E667, 0xBB67AE85, 0x3C6EF372, 0xA54FF53A,
                                 0x510E527F, 0x9B05688C, 0x1F83D9AB, 0x5BE0CD19};

/// Section 4.2.2
constexpr std::array<std::uint32_t, 64> round_constants = {
    0x428A2F98, 0x71374491, 0xB5C0FBCF, 0xE9B5DBA5, 0x3956C25B, 0x59F111F1, 0x923F82A4, 0xAB1C5ED5,
    0xD807AA98, 0x12835B01, 0x243185BE, 0x550C7DC3, 0x72BE5D74, 0x80DEB1FE, 0x9BDC06A7, 0xC19BF174,
    0xE49B69C1, 0xEFBE4786, 0x0FC19DC6, 0x240CA1CC, 0x2DE92C6F, 0x4A7484AA, 0x5CB0A9DC, 0x76F988DA,
    0x983E5152, 0xA831C66D, 0xB00327C8, 0xBF597FC7, 0xC6E00BF3, 0xD5A79147, 0x06CA6351, 0x14292967,
    0x27B70A85, 0x2E1B2138, 0x4D2C6DFC, 0x53380D13, 0x650A7354, 0x766A0ABB, 0x81C2C92E, 0x92722C85,
    0xA2BFE8A1, 0xA81A664B, 0xC24B8B70, 0xC76C51A3, 0xD192E819, 0xD6990624, 0xF40E3585, 0x106AA070,
    0x19A4C116, 0x1E376C08, 0x2748774C, 0x34B0BCB5, 0x391C0CB3, 0x4ED8AA4A, 0x5B9CCA4F, 0x682E6FF3,
    0x748F82EE, 0x78A5636F, 0x84C87814, 0x8CC70208, 0x90BEFFFA, 0xA4506CEB, 0xBEF9A3F7, 0xC67178F2,
};

/// Section 6.2.2
void add_block(State& state, std::string_view block) {
    using std::rotr;
    std::array<std::uint32_t, round_constants.size()> words{};
    for (std::size_t i = 0; i < block_size; ++i) {
        words[i / 4] = words[i / 4] << 8 | static_cast<std::uint8_t>(block[i]);
    }
    for (std::size_t t = block_size / 4; t < words.size(); ++t) {
        const auto older = words[t - 15];
        const auto newer = words[t - 2];
        words[t] = words[t - 16] + (rotr(older, 7) ^ rotr(older, 18) ^ older >> 3) + words[t - 7] +
                   (rotr(newer, 17) ^ rotr(newer, 19) ^ newer >> 10);
    }
    State work = state;
    for (std::size_t t = 0; t < words.size(); ++t) {
        const auto [a, b, c, d, e, f, g, h] = work;
        const auto first = h + (rotr(e, 6) ^ rotr(e, 11) ^ rotr(e, 25)) + ((e & f) ^ (~e & g)) +
                           round_constants[t] + words[t];
        const auto second = (rotr(a, 2) ^ rotr(a, 13) ^ rotr(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
        work = {first + second, a, b, c, d + first, e, f, g};
    }
    for (std::size_t i = 0; i < state.size(); ++i) {
        state[i] += work[i];
    }
}

void append_big_endian(std::string& bytes, std::uint64_t number, int width) {
    while (width-- > 0) {
        bytes += static_cast<char>(number >> (8 * width));
    }
}

}  // namespace

std::string sha256(std::string_view bytes) {
    // Section 5.1.1: a one bit, zeros, and the length in bits fill the last block.
    std::string padded = std::string(bytes) + '\x80';
    padded.resize((padded.size() + 8 + block_size - 1) / block_size * block_size - 8);
    append_big_endian(padded, std::uint64_t{8} * bytes.size(), 8);

    State state = initial_state;
    for (std::size_t at = 0; at < padded.size(); at += block_size) {
        add_block(state, std::string_view(padded).substr(at, block_size));
    }
    std::string digest;
    for (const auto word : state) {
        append_big_endian(digest, word, 4);
    }
    return digest;
}

}  // namespace testtrace
