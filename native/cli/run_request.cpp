#include "cli/run_request.h"

#include <fmt/format.h>

#include <charconv>

#include "build/repository.h"
#include "cli/builds.h"
#include "cli/suggestion.h"
#include "support/parallel.h"
#include "support/text.h"

namespace testtrace {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> targets_in(const Path& folder) {
    std::vector<std::string> solutions;
    std::vector<std::string> projects;
    std::error_code no_folder;
    for (const auto& entry : fs::directory_iterator(folder, no_folder)) {
        const auto name = to_text(entry.path().filename());
        if (matches_any({"*.sln", "*.slnx"}, name)) {
            solutions.push_back(name);
        } else if (matches_wildcard("*.??proj", name)) {
            projects.push_back(name);
        }
    }
    return solutions.empty() ? projects : solutions;
}

bool is_target(const std::string& word) {
    return matches_any({"*.sln", "*.slnx", "*.slnf", "*.??proj", "*.proj", "*.dll", "."}, word) ||
           !targets_in(to_path(word)).empty();
}

bool is_number(std::string_view text) {
    return !text.empty() && text.find_first_not_of("-.0123456789") == std::string_view::npos;
}

Seconds read_timeout(const std::string& text) {
    constexpr double longest = 1e6;
    double seconds = -1;
    const auto* end = std::from_chars(text.data(), text.data() + text.size(), seconds).ptr;
    const auto unit = std::string_view(end);
    if (!(seconds >= 0 && seconds <= longest) || !is_one_of(unit, {"", "s"})) {
        throw UsageError("--timeout takes seconds, from 0 for no limit up to 1000000, not '" + text + "'");
    }
    return Seconds(seconds);
}

std::size_t read_process_count(const std::string& text) {
    constexpr std::size_t most = 256;
    std::size_t count = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), count).ptr != text.data() + text.size() ||
        count == 0 || count > most) {
        throw UsageError(fmt::format("--parallel takes a number from 1 to {}, not '{}'", most, text));
    }
    return count;
}

/// Without `--parallel`, assemblies run side by side and whole, as under `dotnet test`.
Capacity capacity_for(const RunOptions& typed, const DotnetArguments& dotnet) {
    if (!typed.parallel) {
        return {dotnet.most_modules == 0 ? worker_count() : dotnet.most_modules, 1, typed.most_restarts};
    }
    if (typed.parallel->starts_with(':')) {
        throw UsageError("-p is --parallel here; give properties after `--`, as in -- -p" + *typed.parallel);
    }
    const auto count = is_number(*typed.parallel) ? read_process_count(*typed.parallel) : worker_count();
    return {count, count, typed.most_restarts};
}

std::vector<Outcome> outcomes_for(const RunOptions& typed) {
    using enum Outcome;
    std::vector<Outcome> outcomes;
    for (const auto outcome : {Failed, Hung, Crashed, StackOverflow, OutOfMemory, Exited}) {
        if (typed.failed || (typed.hung && outcome == Hung) || (typed.crashed && is_crash(outcome))) {
            outcomes.push_back(outcome);
        }
    }
    return outcomes;
}

/// An option that may be given on either side of `--`.
void merge_option(std::string_view name, std::string& ours, const std::string& theirs) {
    if (!ours.empty() && !theirs.empty() && ours != theirs) {
        throw UsageError(fmt::format("there is more than one {}: {} and {}", name, ours, theirs));
    }
    ours = ours.empty() ? theirs : ours;
}

}  // namespace

void add_scope(Options& options, RunOptions& typed) {
    options.arguments(
        "FILTER-AND-TARGET", typed.words,
        "A part of the tests' names, or Namespace=, Class= or Method=; and a\nproject, solution, folder or "
        "assembly. After --, arguments of dotnet test");
    options.trailing(typed.trailing);
}

void add_supervision(Options& options, RunOptions& typed) {
    add_scope(options, typed);
    options.section("The build");
    options.add("-c,--configuration", "NAME", typed.builds.configuration,
                "The configuration (default: Debug)");
    options.add("-f,--framework", "NAME", typed.builds.framework, "One target framework (default: all)");
    options.flag("--no-build", typed.no_build, "Use the build that is there");
    options.section("Supervision");
    options.add("-t,--timeout", "SECONDS", typed.timeout,
                "The limit for each test; 0 for none (default: 20)");
    options.add("--max-restarts", "N", typed.most_restarts,
                "Further processes for each assembly (default: 50; isolate: 200)");
}

void add_choice_of_tests(Options& options, RunOptions& typed) {
    options.section("Only some tests");
    options.add("--manifest", "FILE", typed.builds.baseline, "Those affected since this baseline");
    options.add("--since", "REF", typed.builds.since, "Those affected since the merge base with this branch");
    add_store(options, typed.builds);
    options.add("--always-run", "PATTERN...", typed.builds.always_run,
                "Count the tests that match as affected");
    options.flag("--failed", typed.failed, "Those that failed, hung or crashed when they last ran");
    options.flag("--hung", typed.hung, "Those that hung");
    options.flag("--crashed", typed.crashed, "Those that ended their process");
}

RunRequest::RunRequest(const RunOptions& typed)
    : dotnet(parse_dotnet_arguments(typed.trailing)),
      builds(typed.builds),
      capacity(capacity_for(typed, dotnet)) {
    auto words = typed.words;
    // A bare `-p` takes the next word, whatever it is.
    if (typed.parallel && !typed.parallel->empty() && !is_number(*typed.parallel)) {
        words.push_back(*typed.parallel);
    }
    for (const auto& word : words) {
        const bool names_target = is_target(word);
        merge_option(names_target ? "project, solution or assembly" : "filter",
                     names_target ? dotnet.target : filter, word);
    }
    target = typed_path(dotnet.target);
    if (!target.empty() && !exists(target)) {
        throw UsageError("there is no " + to_text(target));
    }
    merge_option("configuration", builds.configuration, dotnet.configuration);
    merge_option("framework", builds.framework, dotnet.framework);
    if (builds.configuration.empty()) {
        builds.configuration = "Debug";
    }
    builds.properties = dotnet.properties;
    builds.to_run = true;
    dotnet.no_build |= typed.no_build;
    if (dotnet.results_folder.empty()) {
        dotnet.results_folder = typed_path("TestResults");
    }
    wishes = {NameFilter(filter), outcomes_for(typed), read_timeout(typed.timeout)};
}

History RunRequest::history() const {
    auto filters = dotnet.filters();
    if (!filter.empty()) {
        filters.insert(filters.begin(), filter);
    }
    const auto here = fs::current_path();
    const auto folder = target.empty() ? here : (is_directory(target) ? target : target.parent_path());
    return {repository_root({.output = folder, .fallback_root = here}),
            fmt::format("{}", fmt::join(filters, " "))};
}

Path target_in(const Path& folder) {
    auto names = targets_in(folder);
    if (names.size() != 1) {
        std::ranges::sort(names);
        throw UsageError(names.empty() ? "there is no project or solution in " + to_text(folder) +
                                             "; name one, or an assembly"
                                       : "name one of " + listed(names));
    }
    return folder / to_path(names.front());
}

}  // namespace testtrace
