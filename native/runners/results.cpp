#include "runners/results.h"

#include <charconv>

#include "runners/runsettings.h"
#include "support/file_bytes.h"

namespace testtrace {
namespace {

Path results_in(const Path& folder) {
    return folder / "results";
}

}  // namespace

VSTestRun watch(VSTestRun run, const Path& folder, const Path& hooks,
                std::span<const std::string> variables) {
    auto settings = read_settings(run.settings);
    for (const std::string_view variable : variables) {
        const auto name = variable.substr(0, variable.find('='));
        const auto key = "RunConfiguration/EnvironmentVariables/" + std::string(name);
        const auto theirs = name == "DOTNET_STARTUP_HOOKS" ? settings.get(key) : "";
        settings.set(key,
                     std::string(variable.substr(name.size() + 1)) + (theirs.empty() ? "" : ":" + theirs));
    }
    settings.add_logger(
        "TestTrace.Hooks.ResultLogger, TestTrace.Hooks, Version=1.0.0.0, Culture=neutral, "
        "PublicKeyToken=null",
        hooks, results_in(folder));
    run.settings = folder / "watched.runsettings";
    replace_file(run.settings, settings.text());
    return run;
}

std::string watching_argument(const Path& folder) {
    // The platform rejects options that it does not know, but takes any response file.
    const auto file = Path(results_in(folder)).concat(".testtrace-results.rsp");
    replace_file(file, "# The extension that TestTrace.MSBuild adds finds this file by its name.\n");
    return "@" + to_text(file);
}

Outcomes read_results(const Path& folder) {
    Outcomes outcomes;
    if (!exists(results_in(folder))) {
        return outcomes;
    }
    const auto file = read_file(results_in(folder));
    const auto lines = lines_of(file);
    bool has_failure = false;
    for (const auto line : lines) {
        if (const auto fields = split(line, "\t"); fields.size() >= 4) {
            double seconds = 0;
            std::from_chars(fields[1].data(), fields[1].data() + fields[1].size(), seconds);
            outcomes.add(fields[2], fields[3], fields.size() > 4 ? fields[4] : "",
                         fields[0] == "Passed"
                             ? Verdict::Passed
                             : (fields[0] == "Skipped" ? Verdict::Skipped : Verdict::Failed),
                         seconds);
            has_failure = has_failure || fields[0] == "Failed";
        } else if (line.starts_with("Failed")) {
            outcomes.spoil();  // It could be any test's.
        }
    }
    if (!has_failure && std::ranges::count(lines, "Error") > 0) {
        outcomes.spoil();
    }
    if (std::ranges::count(lines, "Done") == 0) {
        outcomes.cut_short();
    }
    return outcomes;
}

}  // namespace testtrace
