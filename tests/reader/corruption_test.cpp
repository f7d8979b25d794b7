// Damaged files must give an answer or an Error: no crash, no hang and no other exception. run.sh names the
// sample in the environment, as `$SAMPLE.dll` with its `.pdb`, and `$EMBEDDED.dll` with one inside.
#include <doctest/doctest.h>

#include <cstdlib>
#include <fstream>
#include <functional>
#include <random>

#include "dump.h"
#include "image/assembly.h"
#include "support/file_bytes.h"

namespace testtrace {
namespace {

constexpr unsigned rounds = 1500;

Path from_environment(const char* name, const char* suffix) {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): the tests have one thread.
    REQUIRE(value != nullptr);
    return to_path(std::string(value) + suffix);
}

std::string bytes_of(const char* name, const char* suffix) {
    return read_file(from_environment(name, suffix));
}

void write(const char* suffix, const std::string& bytes) {
    std::ofstream(from_environment("SCRATCH", suffix), std::ios::binary) << bytes;
}

using Damage = std::function<void(std::string&, std::mt19937&)>;

/// Writes damaged copies of `sound` and counts how many the reader refuses.
unsigned count_refusals(const std::string& sound, const char* suffix, const Damage& damage) {
    unsigned refusals = 0;
    for (unsigned seed = 0; seed < rounds; ++seed) {
        CAPTURE(seed);
        std::mt19937 random(seed);
        auto bytes = sound;
        damage(bytes, random);
        write(suffix, bytes);
        try {
            dump_assembly(from_environment("SCRATCH", ".dll"));
        } catch (const Error&) {
            ++refusals;
        }
    }
    return refusals;
}

/// Overwrites a few places in a range, with the extreme values that lengths and indexes go wrong at.
Damage overwrite(std::size_t start, std::size_t size) {
    return [=](std::string& bytes, std::mt19937& random) {
        for (auto places = 1 + random() % 4; places > 0; --places) {
            const auto at = start + random() % size;
            const std::array<char, 4> values = {'\0', '\xFF', '\x7F', static_cast<char>(random())};
            const auto length = std::min<std::size_t>(1 + random() % 4, bytes.size() - at);
            bytes.replace(at, length, length, values.at(random() % values.size()));
        }
    };
}

void cut(std::string& bytes, std::mt19937& random) {
    bytes.resize(2 + random() % (bytes.size() - 2));
}

TEST_CASE("corruption: an assembly") {
    constexpr std::size_t headers = 1024;
    const auto sound = bytes_of("SAMPLE", ".dll");
    write(".pdb", "");
    write(".dll", sound);
    CHECK_FALSE(dump_assembly(from_environment("SCRATCH", ".dll")).empty());
    CHECK(count_refusals(sound, ".dll", overwrite(0, headers)) > 0);
    CHECK(count_refusals(sound, ".dll", overwrite(sound.find("BSJB"), headers / 4)) > rounds / 2);
    CHECK(count_refusals(sound, ".dll", overwrite(0, sound.size())) > rounds / 4);
    CHECK(count_refusals(sound, ".dll", cut) == rounds);
}

TEST_CASE("corruption: a PDB beside its assembly") {
    const auto sound = bytes_of("SAMPLE", ".pdb");
    write(".dll", bytes_of("SAMPLE", ".dll"));
    CHECK(count_refusals(sound, ".pdb", overwrite(0, sound.size())) > rounds / 20);
    CHECK(count_refusals(sound, ".pdb", cut) > rounds * 9 / 10);
}

TEST_CASE("corruption: an embedded PDB") {
    constexpr std::size_t header_and_codes = 64;
    const auto sound = bytes_of("EMBEDDED", ".dll");
    CHECK(count_refusals(sound, ".dll", overwrite(sound.rfind("MPDB"), header_and_codes)) > rounds / 2);
}

}  // namespace
}  // namespace testtrace
