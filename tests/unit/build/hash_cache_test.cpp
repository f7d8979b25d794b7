#include "build/hash_cache.h"

#include <doctest/doctest.h>

#include <fstream>
#include <thread>

#include "build/tree.h"
#include "support/scratch_folder.h"

namespace testtrace {
namespace {

TEST_CASE("hash cache: it answers for settled files, and an edit that keeps size and time is seen") {
    const ScratchFolder scratch;
    const auto& root = scratch.path();
    const std::vector<std::string> names{"a.txt", "b.txt"};
    replace_file(root / "a.txt", "first");
    replace_file(root / "b.txt", "other");
    CHECK_FALSE(stamp_of(root / "a.txt"));
    std::this_thread::sleep_for(std::chrono::seconds(seconds_to_settle + 1));

    CHECK(hash_files(root, names).at(0).hash == hash_of("first"));
    const auto stamp = stamp_of(root / "a.txt").value_or(0);
    CHECK(HashCache(root).find(stamp) == hash_of("first"));
    HashCache(root).keep({{stamp, hash_of("kept")}});
    CHECK(hash_files(root, names).at(0).hash == hash_of("kept"));

    HashCache(root).keep({{stamp, hash_of("kept")}});
    const auto written = last_write_time(root / "a.txt");
    std::ofstream(root / "a.txt") << "later";
    last_write_time(root / "a.txt", written);
    CHECK(hash_files(root, names).at(0).hash == hash_of("later"));
}

}  // namespace
}  // namespace testtrace
