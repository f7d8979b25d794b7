#include <CLI/CLI.hpp>
#include <iostream>

#include "report/json.h"
#include "report/summary.h"
#include "select/select.h"

int main(int argc, char** argv) try {
    using namespace testtrace;
    std::string folder;
    std::string baseline;
    std::string framework;

    CLI::App app("Selects the tests that a change can affect.", "testtrace");
    app.require_subcommand(1);
    auto* snapshot = app.add_subcommand("snapshot", "Write the baseline of a build");
    snapshot->add_option("--input", folder, "The build's output folder")->required();
    snapshot->add_option("-o,--output", baseline, "The baseline to write")->required();
    auto* analyze = app.add_subcommand("analyze", "Compare a build with a baseline");
    analyze->add_option("--current", folder, "The build's output folder")->required();
    analyze->add_option("--manifest", baseline, "The baseline")->required();
    analyze->add_option("--test-framework", framework, "The test framework");
    CLI11_PARSE(app, argc, argv);

    const BuildLocation build{.output = std::filesystem::absolute(to_path(folder))};
    const auto file = std::filesystem::absolute(to_path(baseline));
    if (snapshot->parsed()) {
        take_snapshot({&build, 1}, file, SnapshotMode::Replace);
        return 0;
    }
    const auto selection = select_by_baseline(build, file, {});
    std::cout << json_report(selection, {.test_framework = framework});
    return selection.run_everything || count_tests(selection).selected > 0 ? 0 : 3;
} catch (const std::exception& error) {
    std::cerr << "testtrace: " << error.what() << '\n';
    return 1;
}
