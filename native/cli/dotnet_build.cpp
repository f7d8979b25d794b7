#include "cli/dotnet_build.h"

#include <iostream>

#include "projects/plain_solution.h"
#include "report/affected_files.h"
#include "report/summary.h"
#include "runners/plan.h"
#include "support/child.h"
#include "support/text.h"

namespace testtrace {

Path affected_part(const Path& target, const RunRequest& request, const Path& scratch,
                   const Console& console) try {
    const auto& builds = request.builds;
    if (builds.since.empty() || builds.since == since_last_run || !builds.baseline.empty() ||
        matches_any({"*.dll", "*.proj"}, to_text(target))) {
        return target;
    }
    const auto solution = is_solution(target) ? read_solution(target) : Solution{.projects = {target}};
    const auto affected = find_affected({.folder = target.parent_path(),
                                         .projects = solution.projects,
                                         .tests_only = true,
                                         .keep_pinned = true,
                                         .pin_all_tests = !builds.always_run.empty(),
                                         .range = {.ref = builds.since, .from_merge_base = true}});
    console.note(counted(affected.projects.size(), "test project") + " can be affected");
    if (affected.projects.empty() || solution.file.empty()) {
        return affected.projects.empty() ? Path() : target;
    }
    const auto formats = affected_formats();
    const auto format = std::ranges::find(formats, "slnf", &AffectedFormat::name);
    auto filter = scratch / to_path("affected" + format->extension);
    replace_file(filter, format->write(affected, {scratch, solution.file}));
    return filter;
} catch (const std::exception& error) {
    // Selection runs into the same trouble, and says what mends it.
    console.detail(std::string("building every project: ") + error.what());
    return target;
}

void dotnet_build(const Path& target, const RunRequest& request, Building building, const Console& console) {
    std::vector<std::string> command{
        "dotnet",          "build", to_text(target), "--configuration", request.builds.configuration,
        "-nodeReuse:false"};
    // MSBuild would force a framework on the libraries of a solution too.
    if (!request.builds.framework.empty() && matches_wildcard("*proj", to_text(target))) {
        command.insert(command.end(), {"--framework", request.builds.framework});
    }
    command.insert(command.end(), request.dotnet.for_build.begin(), request.dotnet.for_build.end());
    if (building == Building::OnlyPrinted) {
        print_answer(command_text(command));
        return;
    }
    console.note("building " + to_text(target.filename()));
    Child child(command, {});
    constexpr std::chrono::milliseconds patience(100);
    while (child.wait(child.status() ? std::chrono::milliseconds() : patience) || !child.status()) {
    }
    if (child.status() != 0 || console.level() == Console::Verbose) {
        std::cerr << child.output();
    }
    if (child.status() != 0) {
        throw CodedError(Code::BuildFailed, "the build of " + to_text(target) + " failed, so no test ran");
    }
}

std::string command_text(const std::vector<std::string>& command) {
    std::string line;
    for (const auto& word : command) {
        const auto is_plain = [](char c) { return is_plain_name({&c, 1}) || contains("-/:=,@%", {&c, 1}); };
        const auto* quote = !word.empty() && std::ranges::all_of(word, is_plain) ? "" : "'";
        line.append(line.empty() ? "" : " ").append(quote);
        for (const char c : word) {
            line += c == '\'' ? "'\\''" : std::string{c};
        }
        line += quote;
    }
    return line + "\n";
}

}  // namespace testtrace
