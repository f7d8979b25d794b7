// Runs the code that uses threads, for ThreadSanitizer to watch: `threads FIXTURE`. Callers overlap too, as
// the tasks of several projects may in one MSBuild node.
#include <future>
#include <iostream>

#include "projects/graph.h"
#include "select/analysis.h"
#include "support/file_bytes.h"
#include "support/scratch_folder.h"

/// The C++ library asks this for the number of processors. There must be several, whatever the machine has.
extern "C" int get_nprocs() {
    return 4;
}

namespace testtrace {
namespace {

constexpr int builds = 3;

void expect(bool holds, const char* what) {
    if (!holds) {
        throw Error(what);
    }
}

/// Copies of the test assembly that differ in a byte past its end, so that there are several assemblies to
/// fingerprint and several batches of tests to follow.
BuildLocation crowd(const Path& side, const Path& root, int number) {
    constexpr char copies = 30;
    const auto folder = root / std::to_string(number);
    const auto output = folder / "bin" / side.filename();
    replace_file(output / "Shop.dll", read_file(side / "Shop.dll"));
    for (char copy = 0; copy < copies; ++copy) {
        replace_file(output / ("Tests" + std::to_string(copy) + ".dll"),
                     read_file(side / "Tests.dll") + copy);
    }
    return {
        .output = output, .project = folder / (std::to_string(number) + ".csproj"), .fallback_root = root};
}

void snapshot_and_analyze(const Path& fixture, const Path& root) {
    const auto baseline = root / "baseline.json";
    std::vector<BuildLocation> before;
    std::vector<TestBuild> after;
    for (int number = 0; number < builds; ++number) {
        before.push_back(crowd(fixture / "before", root, number));
        after.push_back({.location = crowd(fixture / "after", root, number)});
    }
    std::vector<std::future<void>> snapshots;
    snapshots.reserve(before.size());
    for (const auto& build : before) {
        snapshots.push_back(std::async(std::launch::async, [&] {
            take_snapshot({&build, 1}, baseline, SnapshotMode::Add);
        }));
    }
    for (auto& snapshot : snapshots) {
        snapshot.get();
    }
    const auto selection = analyze(after, {.baseline = baseline, .options = {.all_reasons = true}}).selection;
    expect(!selection.run_everything, "the analysis gave up");
    std::size_t reached = 0;
    for (const auto& assembly : selection.assemblies) {
        for (const auto& test : assembly.tests) {
            reached += test.chain.empty() ? 0U : 1U;
        }
    }
    expect(reached > builds * 64, "the search had only one batch of tests");
}

void read_projects(const Path& root) {
    replace_file(root / "Directory.Build.props", "<Project />");
    std::vector<std::string> projects;
    for (int number = 0; number < 40; ++number) {
        projects.push_back(to_text(root / std::to_string(number) / "App.csproj"));
        replace_file(to_path(projects.back()), R"(<Project Sdk="Microsoft.NET.Sdk" />)");
    }
    expect(
        ProjectGraph(root, projects).load(projects, ProjectGraph::Effort::Outline).size() == projects.size(),
        "a project is missing");
}

}  // namespace
}  // namespace testtrace

int main(int count, char** arguments) try {
    using namespace testtrace;
    expect(count == 2, "give the folder of the fixture");
    const ScratchFolder folder;
    read_projects(folder.path());
    snapshot_and_analyze(to_path(arguments[1]), folder.path());
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
