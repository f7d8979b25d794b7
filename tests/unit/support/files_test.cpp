#include "support/files.h"

#include <doctest/doctest.h>

#include <atomic>
#include <thread>

#include "projects/paths.h"
#include "support/error.h"
#include "support/file_bytes.h"
#include "support/log_file.h"
#include "support/scratch_folder.h"

namespace testtrace {
namespace {

std::vector<std::string> names_in_folder(const Path& folder) {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        names.push_back(to_text(entry.path().filename()));
    }
    return names;
}

TEST_CASE("files: any letter may be in a path, and no byte of the content is translated") {
    const ScratchFolder scratch;
    const auto file = scratch.path() / to_path("Größe 数/🧪 a.json");
    replace_file(file, "earlier");
    replace_file(file, "a\r\nb\n\x1A.");
    CHECK(read_file(file) == "a\r\nb\n\x1A.");
    CHECK(names_in_folder(file.parent_path()) == std::vector<std::string>{"🧪 a.json"});
    CHECK_THROWS_AS(replace_file(file.parent_path(), ""), Error);
}

TEST_CASE("files: a path from MSBuild keeps its drive or share") {
    CHECK(join_path("C:/src", "..\\bin\\a.dll") == "C:/bin/a.dll");
    CHECK(join_path("C:/src", "d:\\a.dll") == "d:/a.dll");
    CHECK(join_path("C:/src", "\\\\host\\share\\a.dll") ==
          (on_windows ? "//host/share/a.dll" : "/host/share/a.dll"));
}

TEST_CASE("files: writers and readers that meet lose nothing") {
    const ScratchFolder scratch;
    const auto counter = scratch.path() / "counter";
    replace_file(counter, "0");
    std::atomic<int> failures = 0;
    const auto count = [&](const std::string& own) {
        for (int round = 0; round < 25; ++round) {
            try {
                replace_file(scratch.path() / own, own);
                failures += read_file(scratch.path() / own) == own && !read_file(counter).empty() ? 0 : 1;
                const FolderLock lock(scratch.path());
                replace_file(counter, std::to_string(std::stoi(read_file(counter)) + 1));
            } catch (const Error&) {
                ++failures;
            }
        }
    };
    {
        const std::array threads{std::jthread(count, "a"), std::jthread(count, "b"),
                                 std::jthread(count, "c")};
    }
    CHECK(failures == 0);
    CHECK(read_file(counter) == "75");
    CHECK(names_in_folder(scratch.path()).size() == 4);
}

TEST_CASE("files: a log has one holder, and can be read meanwhile") {
    const ScratchFolder scratch;
    const auto file = scratch.path() / to_path("数.log");
    {
        const LogFile log(file);
        REQUIRE(log.try_lock());
        CHECK(log.append("a\n"));
        CHECK_FALSE(LogFile(file).try_lock());
        CHECK(read_file(file) == "a\n");
    }
    const LogFile again(file);
    CHECK(again.try_lock());
    CHECK(again.append("b\n"));
    CHECK(read_file(file) == "a\nb\n");
}

}  // namespace
}  // namespace testtrace
