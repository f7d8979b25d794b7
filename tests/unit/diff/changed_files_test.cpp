#include "diff/changed_files.h"

#include <doctest/doctest.h>

#include "diff/change_list.h"
#include "support/error.h"

namespace testtrace {
namespace {

/// `a.cs:1-2 b.cs@5 c.cs`: the ranges of a file, where its hunks start, or nothing for all of it.
std::string parsed(std::string_view text) {
    std::string result;
    for (const auto& file : parse_changed_files(text, "list")) {
        result.append(result.empty() ? "" : " ").append(file.path);
        for (const auto& [first, last] : file.ranges) {
            result += ":" + std::to_string(first) + "-" + std::to_string(last);
        }
        for (const auto& hunk : file.hunks) {
            result += "@" + std::to_string(hunk.first_line);
        }
    }
    return result;
}

TEST_CASE("changed files: a list has paths, lines and ranges, in any spelling") {
    CHECK(parsed("a.cs\nb.cs:12\nc.cs:12-34") == "a.cs b.cs:12-12 c.cs:12-34");
    CHECK(parsed("\xEF\xBB\xBFsrc\\a.cs:3\r\n\r\n  # note\r\n b.cs \r\n") == "src/a.cs:3-3 b.cs");
    CHECK(parsed(R"(C:\src\a.cs)") == "C:/src/a.cs");
    CHECK(parsed(R"("Gr\303\274n.cs")") == "Grün.cs");
    CHECK(parsed({"a.cs\0b.cs\0", 10}) == "a.cs b.cs");
    CHECK(parsed("").empty());
}

TEST_CASE("changed files: ranges add up, and the whole file outweighs them") {
    CHECK(parsed("a.cs:1\nb.cs:2\na.cs:5\nb.cs") == "a.cs:1-1:5-5 b.cs");
}

TEST_CASE("changed files: a hunk is read by its counts") {
    CHECK(
        parsed("--- a/x.cs\n+++ b/x.cs\n@@ -3 +3 @@\n--- comment\n+++ comment\n@@ -9,2 +8,0 @@\n-a\n-b\n") ==
        "b/x.cs@3@9");
    CHECK(parsed("--- x.cs\t(revision 1)\r\n+++ x.cs\t(working copy)\r\n@@ -1,2 +1,2 @@\r\n\r\n-a\r\n\\ No "
                 "newline\r\n+b\r\n") == "x.cs@1");
}

TEST_CASE("changed files: a file that is named without its lines counts whole") {
    CHECK(parsed("diff --git a/x b/x\nold mode 100644\nnew mode 100755\n") == "b/x");
    CHECK(parsed("diff --git a/x y.png b/x y.png\nBinary files a/x y.png and b/x y.png differ\n") ==
          "b/x y.png");
    CHECK(parsed("diff --git a/x b/y\nrename from x\nrename to y\n") == "x b/y");
    CHECK(parsed("Only in new/src: x.cs\nBinary files old/a and new/a differ\n") == "new/src/x.cs new/a");
    CHECK(parsed("diff --cc x.cs\n--- a/x.cs\n+++ b/x.cs\n@@@ -1 -1 +1 @@@\n++a\n") == "b/x.cs");
    CHECK(parsed("--- a/x.cs\n+++ /dev/null\n@@ -1 +0,0 @@\n-a\n") == "a/x.cs@1");
}

TEST_CASE("changed files: two patches to one file count as all of it") {
    const std::string patch = "--- a/x.cs\n+++ b/x.cs\n@@ -1 +1 @@\n-a\n+b\n";
    CHECK(parsed(patch + patch) == "b/x.cs");
}

TEST_CASE("changed files: a damaged diff is refused") {
    CHECK_THROWS_WITH_AS(parsed("--- a\n+++ b\n@@ -1,2 +1,2 @@\n-a\n"),
                         "list, line 4: the diff ends inside a hunk", Error);
    CHECK_THROWS_AS(parsed("--- a\n+++ b\n@@ -1 +1 @@\n-a\n+b\n+c\n"), Error);
    CHECK_THROWS_AS(parsed("--- a\n+++ b\n@@ -1 +1 @@\n-a\n-b\n"), Error);
    CHECK_THROWS_AS(parsed("@@ -1 +1 @@\n-a\n+b\n"), Error);
    CHECK_THROWS_AS(parsed("\xFF\xFEx"), Error);
}

TEST_CASE("changed files: two stars stand for any number of folders") {
    CHECK(matches_glob("**/appsettings*.json", "appsettings.json"));
    CHECK(matches_glob("**/Migrations/**", "src/Shop/migrations/One.cs"));
    CHECK(matches_glob("src/**/a.cs", "src/a.cs"));
    CHECK_FALSE(matches_glob("**/Migrations/**", "src/DataMigrations/One.cs"));
}

}  // namespace
}  // namespace testtrace
