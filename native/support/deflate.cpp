#include "support/deflate.h"

#include <libdeflate.h>

#include <memory>

namespace testtrace {
namespace {

template <typename Codec>
auto owned(Codec* codec, void (*release)(Codec*)) {
    if (codec == nullptr) {
        throw std::bad_alloc();
    }
    return std::unique_ptr<Codec, decltype(release)>(codec, release);
}

}  // namespace

std::string deflate(std::string_view bytes) {
    const auto codec = owned(libdeflate_alloc_compressor(1), libdeflate_free_compressor);
    std::string stream(libdeflate_deflate_compress_bound(codec.get(), bytes.size()), '\0');
    stream.resize(
        libdeflate_deflate_compress(codec.get(), bytes.data(), bytes.size(), stream.data(), stream.size()));
    return stream;
}

std::string inflate(Cursor stream, std::size_t size) {
    constexpr std::size_t best_ratio = 1032;
    if (size > stream.rest().size() * best_ratio) {
        stream.fail("compressed data claims a size that it cannot have");
    }
    const auto codec = owned(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    std::string bytes(size, '\0');
    if (libdeflate_deflate_decompress(codec.get(), stream.rest().data(), stream.rest().size(), bytes.data(),
                                      size, nullptr) != LIBDEFLATE_SUCCESS) {
        stream.fail("compressed data cannot be inflated");
    }
    return bytes;
}

}  // namespace testtrace
