#include "baseline/stored_fingerprint.h"

#include <algorithm>
#include <utility>

#include "support/deflate.h"
#include "support/z85.h"

namespace testtrace {
namespace {

constexpr std::size_t count_size = 3;

template <std::size_t Size, typename... Numbers>
void put(std::string& bytes, Numbers... numbers) {
    std::array<char, Size * sizeof...(numbers)> packed{};
    auto* next = packed.data();
    for (const std::uint64_t number : {std::uint64_t{numbers}...}) {
        std::memcpy(std::exchange(next, next + Size), &number, Size);
    }
    bytes.append(packed.data(), packed.size());
}

}  // namespace

std::string pack_fingerprint(const Fingerprint& print) {
    std::string bytes;
    const auto& whole = print.whole;
    put<sizeof(Hash)>(bytes, whole.shape, whole.attributes, whole.references, whole.resources, whole.version,
                      whole.stamps);
    put<count_size>(bytes, print.types.size());
    auto method = print.methods.begin();
    for (const auto& type : print.types) {
        put<short_hash_size>(bytes, type.key, type.shape, type.description, type.method_list);
        put<count_size>(bytes, type.methods);
        for (const auto end = method + type.methods; method != end; ++method) {
            put<sizeof method->key>(bytes, method->key);
            put<short_hash_size>(bytes, method->body);
        }
    }
    put<sizeof(std::uint32_t)>(bytes, print.names.size());
    bytes += deflate(print.names);

    std::string body = "\"";
    append_z85(body, bytes);
    body += '"';
    return body;
}

Fingerprint unpack_fingerprint(std::string_view body) {
    const auto bytes = from_z85(body.substr(body.starts_with('"') ? 1 : 0));
    const Source source{"a fingerprint", bytes};
    Cursor in(source, bytes);
    const auto hash = [&] { return in.number<Hash, short_hash_size>(); };
    const auto count = [&] { return in.number<std::uint32_t, count_size>(); };
    Fingerprint print{{in.u64(), in.u64(), in.u64(), in.u64(), in.u64(), in.u64()}};
    for (auto types = count(); types > 0; --types) {
        print.types.push_back({hash(), hash(), hash(), hash(), count()});
        for (auto methods = print.types.back().methods; methods > 0; --methods) {
            print.methods.push_back({in.u32(), hash()});
        }
    }
    const auto size = in.u32();
    print.names = inflate(in, size);
    if (!print.names.ends_with('\n') || std::cmp_not_equal(std::ranges::count(print.names, '\n'),
                                                           print.types.size() + print.methods.size())) {
        in.fail("the names do not fit the members");
    }
    return print;
}

}  // namespace testtrace
