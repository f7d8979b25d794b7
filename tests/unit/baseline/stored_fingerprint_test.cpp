#include "baseline/stored_fingerprint.h"

#include <doctest/doctest.h>

#include <random>

#include "baseline/difference.h"
#include "support/z85.h"

namespace testtrace {
namespace {

Fingerprint random_fingerprint(std::mt19937_64& random) {
    const auto short_hash = [&] { return random() >> 8 * (sizeof(Hash) - short_hash_size); };
    Fingerprint print{{random(), random(), random(), random(), random(), random()}};
    for (auto types = 1 + random() % 5; types > 0; --types) {
        print.types.push_back({short_hash(), short_hash(), short_hash(), short_hash(),
                               static_cast<std::uint32_t>(random() % 300)});
        print.names += "Größe" + std::to_string(types) + "\n";
        for (auto methods = print.types.back().methods; methods > 0; --methods) {
            print.methods.push_back({static_cast<std::uint32_t>(random()), short_hash()});
            print.names += "\"Run\"" + std::to_string(random() % 100) + "\n";
        }
    }
    return print;
}

TEST_CASE("z85: the example of the specification") {
    const std::string bytes = "\x86\x4F\xD2\x6F\xB5\x59\xF7\x5B";
    std::string text;
    append_z85(text, bytes);
    CHECK(text == "HelloWorld");
    CHECK(from_z85(text) == bytes);
}

TEST_CASE("stored fingerprint: it comes back as it was, and no shorter text passes for it") {
    for (unsigned seed = 0; seed < 20; ++seed) {
        std::mt19937_64 random(seed);
        const auto print = random_fingerprint(random);
        const auto body = pack_fingerprint(print);
        const auto back = unpack_fingerprint(body);
        const auto difference = compare(print, back);
        CHECK_FALSE((difference.matters() || difference.version || difference.stamps));
        CHECK(back.names == print.names);
        CHECK_THROWS_AS(unpack_fingerprint(body.substr(0, random() % (body.size() - 6))), Error);
    }
}

}  // namespace
}  // namespace testtrace
