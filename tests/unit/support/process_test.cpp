#include "support/process.h"

#include <doctest/doctest.h>

#include "puppet.h"
#include "support/child.h"
#include "support/environment.h"
#include "support/error.h"
#include "support/process_table.h"
#include "support/scratch_folder.h"
#include "support/text.h"

namespace testtrace {
namespace {

template <typename Condition>
bool comes_true(Child& child, Condition condition) {
    const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(60);
    while (!condition() && std::chrono::steady_clock::now() < end) {
        child.wait(std::chrono::milliseconds(20));
    }
    return condition();
}

bool is_alive(int process) {
    return std::ranges::any_of(process_table(),
                               [&](const ProcessEntry& one) { return one.id == process && !one.is_dying; });
}

TEST_CASE("process: arguments arrive as they are") {
    const auto result = run_process(puppet({"echo", "", "a b", "\"", "a\\", "a b\\\\", "\\\"q\\\"", "*",
                                            "%PATH% $HOME", "a\nb", "Größe 数 🧪"}));
    CHECK(result.output == "[][a b][\"][a\\][a b\\\\][\\\"q\\\"][*][%PATH% $HOME][a\nb][Größe 数 🧪]");
    CHECK(result.status == 0);
}

TEST_CASE("process: variables are set, replaced and removed") {
    const auto result = run_process(
        puppet({"variables", "PUPPET_A", "PUPPET_GONE", "PUPPET_EMPTY"}),
        {.environment = {"PUPPET_A=1", "PUPPET_GONE=1", "PUPPET_G*", "PUPPET_EMPTY=", "PUPPET_A=数=ö"}});
    CHECK(result.output == "[数=ö][unset][]");
}

TEST_CASE("process: it starts in the folder that was asked for") {
    const ScratchFolder scratch;
    const auto folder = scratch.path() / to_path("Größe 数");
    CHECK_THROWS_AS(run_process(puppet({"folder"}), {folder}), Error);
    create_directory(folder);
    CHECK(run_process(puppet({"folder"}), {folder}).output == "Größe 数");
}

TEST_CASE("process: both streams may hold more than a pipe does") {
    const auto result = run_process(puppet({"flood", "3000000"}));
    CHECK(result.output.size() == 3000000);
    CHECK(result.errors.size() == 3000000);
}

TEST_CASE("process: one that takes the place of another keeps its streams, and gives the status") {
    CHECK(run_process(puppet({"become", "variables", "PUPPET_ROLE"})).output == "[understudy]");
    CHECK(run_process(puppet({"become", "exit", "8"})).status == 8);
}

TEST_CASE("process: a crash is told from an exit") {
    CHECK(cause_of_death(on_windows ? static_cast<int>(0xC0000005) : signalled_status + 11)
              .starts_with(on_windows ? "exception 0xC0000005" : "signal 11 (Segmentation fault"));
    for (const int status : {0, 1, 255, -1}) {
        CHECK(cause_of_death(status).empty());
    }
}

TEST_CASE("process: a program that is absent is named") {
    CHECK(find_program("testtrace-absent").empty());
    CHECK_THROWS_AS(run_process({"testtrace-absent"}), Error);
    Child child({"testtrace-absent"}, {});
    REQUIRE(
        comes_true(child, [&] { return child.status() && contains(child.output(), "testtrace-absent"); }));
    CHECK(child.status() == Child::not_started);
}

TEST_CASE("child: its output and status arrive") {
    Child talker(puppet({"echo", "数"}), {});
    CHECK(comes_true(talker, [&] { return talker.output() == "[数]"; }));
    Child quitter(puppet({"exit", "7"}), {});
    CHECK(comes_true(quitter, [&] { return quitter.status() == 7; }));
}

TEST_CASE("child: what it has started ends with it") {
    const ScratchFolder scratch;
    int program = 0;
    int grandchild = 0;
    {
        Child child(puppet({"start", "lock", to_text(scratch.path())}), {});
        REQUIRE(comes_true(child, [&] { return child.id() != 0 && !children_of(child.id()).empty(); }));
        program = child.id();
        grandchild = children_of(program).front();
        REQUIRE(is_alive(grandchild));
    }
    CHECK_FALSE(is_alive(program));
    CHECK_FALSE(is_alive(grandchild));
}

TEST_CASE("child: a folder stays locked until its holder is killed") {
    const ScratchFolder scratch;
    std::optional<Child> holder(std::in_place, puppet({"lock", to_text(scratch.path())}), ProcessOptions());
    REQUIRE(comes_true(*holder, [&] { return holder->output() == std::to_string(holder->id()) + "\n"; }));
    Child next(puppet({"lock", to_text(scratch.path() / ".")}), {});
    for (int waits = 0; waits < 10; ++waits) {
        next.wait(std::chrono::milliseconds(50));
    }
    CHECK(next.output().empty());
    holder.reset();
    CHECK(comes_true(next, [&] { return next.output() == std::to_string(next.id()) + "\n"; }));
}

}  // namespace
}  // namespace testtrace
