#include "cli/selection_commands.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <memory>

#include "cli/builds.h"
#include "cli/suggestion.h"
#include "report/explanation.h"
#include "report/json.h"
#include "report/summary.h"
#include "select/analysis.h"
#include "select/store.h"

namespace testtrace {
namespace {

constexpr auto exit_codes = R"(Exit codes:
  0  Run the selection. Where the analysis fails, the selection is every test.
  1  The command line is wrong.
  2  The selection cannot be written in this format.
  3  There is nothing to run.)";

ExitCode snapshot(const Request& request, const Console& console) try {
    std::vector<BuildLocation> locations;
    const auto builds = find_builds(request, console);
    const auto baseline = output_baseline(request, builds.front().location);
    if (std::ranges::all_of(builds, [](const TestBuild& build) { return build.unusable.has_value(); })) {
        throw Error(builds.front().unusable.value_or(Notice()).message);
    }
    for (const auto& build : builds) {
        if (build.unusable) {
            console.warning("left out of the baseline, so that it will run whole: " +
                            build.unusable->message);
        } else {
            locations.push_back(build.location);
        }
    }
    take_snapshot(locations, baseline,
                  request.baseline == present_commit ? SnapshotMode::Add : SnapshotMode::Replace);
    console.note("wrote the baseline of " + counted(locations.size(), "build") + " to " + request.baseline);
    return ExitCode::Success;
} catch (const UsageError&) {
    throw;
} catch (const std::exception& error) {
    throw CodedError(Code::SnapshotFailed, error.what());
}

std::vector<Framework> frameworks_named(const std::string& name) {
    using enum Framework;
    const std::map<std::string, std::vector<Framework>> frameworks = {{"", {}},
                                                                      {"xunit", {XunitV2, XunitV3}},
                                                                      {"nunit", {NUnit}},
                                                                      {"mstest", {MSTest}},
                                                                      {"tunit", {TUnit}}};
    return frameworks.at(name);
}

/// For an output folder, whose test assemblies are known only once it has been read.
void keep_assembly(Selection& selection, std::string_view name) {
    std::vector<std::string> names;
    std::ranges::transform(selection.assemblies, std::back_inserter(names), &TestAssembly::name);
    if (!selection.run_everything || !names.empty()) {
        const auto chosen = choose_assembly(name, names);
        std::erase_if(selection.assemblies, [&](const TestAssembly& one) { return one.name != chosen; });
    }
}

Analysis run_analysis(const Request& request, const Console& console) {
    const AnalysisRequest what{
        .baseline = typed_path(request.baseline),
        .earlier_output = typed_path(request.earlier_folder),
        .since = since_of(request),
        .changed_files = existing_file("--changed-files", request.changed_files),
        .full_run_globs = split_patterns(request.full_run_globs),
        .frameworks = frameworks_named(request.test_framework),
        .options = {.always_run = split_patterns(request.always_run),
                    .chains = request.explain || request.format == "json"},
        .shard = request.shard.empty() ? std::nullopt : std::optional(Shard("--shard", request.shard))};
    auto analysis = analyze(find_builds(request, console), what);
    if (!request.assembly.empty() && !request.folder.empty()) {
        keep_assembly(analysis.selection, request.assembly);
    }
    for (const auto& assembly : analysis.selection.assemblies) {
        const auto count = count_tests(assembly);
        console.detail(assembly.name + ": " + std::to_string(count.selected) + " of " +
                       counted(count.total, "test"));
    }
    for (const auto& warning : analysis.warnings) {
        console.warning(warning);
    }
    return analysis;
}

std::string format_answer(const Request& request, const Analysis& analysis) {
    const auto& selection = analysis.selection;
    if (request.explain) {
        return explain_selection(selection, answers_take_colour());
    }
    if (request.format == "filter") {
        return combined_filter(selection, request.clause_limit);
    }
    if (request.format == "filter-lines") {
        return filter_lines(selection, request.clause_limit);
    }
    if (request.format == "runsettings") {
        return write_runsettings(selection, typed_path(request.output_folder));
    }
    return json_report(selection, {analysis.used_symbols ? "pdb" : "manifest", request.test_framework,
                                   analysis.warnings, request.clause_limit});
}

ExitCode print_selection(const Request& request, const Console& console) {
    const auto analysis = run_analysis(request, console);
    print_answer(format_answer(request, analysis));
    if (!request.explain) {
        console.note(describe_outcome(analysis.selection));
    }
    return needs_a_run(analysis.selection) ? ExitCode::Success : ExitCode::NothingToRun;
}

[[noreturn]] void reject_test_name(const Selection& selection, const std::string& name) {
    std::vector<std::string> names;
    for (const auto& assembly : selection.assemblies) {
        for (const auto& choice : assembly.tests) {
            const auto& test = choice.name;
            names.insert(names.end(),
                         {test.full_name(), test.type + "." + test.method, test.method, test.type});
        }
    }
    if (names.empty() && selection.run_everything) {
        throw Error(selection.run_everything->message);
    }
    throw UsageError("there is no test " + name + suggest(name, names));
}

ExitCode explain(const Request& request, const Console& console) {
    const auto selection = run_analysis(request, console).selection;
    const auto text = explain_tests(selection, request.test, answers_take_colour());
    if (text.empty()) {
        reject_test_name(selection, request.test);
    }
    print_answer(text);
    return ExitCode::Success;
}

ExitCode print_matrix(const Request& request, const Console& console) {
    const auto selection = run_analysis(request, console).selection;
    double seconds = 0;
    for (const auto& assembly : selection.assemblies) {
        seconds += expected_seconds(assembly, true);
    }
    const auto selected = count_tests(selection).selected;
    const auto by_time =
        static_cast<std::size_t>(seconds) / std::max<std::size_t>(request.shard_seconds, 1) + 1;
    const auto by_count = selected / std::max<std::size_t>(request.shard_tests, 1) + 1;
    // Where a baseline is missing, each shard would run everything.
    const bool is_divisible =
        !selection.run_everything || (selection.run_everything->code >= Code::RunnerChanged && selected > 0);
    const auto count = !needs_a_run(selection) ? 0
                       : !is_divisible         ? 1
                                               : std::min({seconds > 0 ? by_time : by_count, selected,
                                                           std::max<std::size_t>(request.most_shards, 1)});
    std::string list;
    for (std::size_t number = 1; number <= count; ++number) {
        list += fmt::format("{}\"{}/{}\"", number == 1 ? "" : ",", number, count);
    }
    print_answer("{\"shard\":[" + list + "]}\n");
    console.note(describe_outcome(selection));
    return ExitCode::Success;
}

Action action_of(const std::shared_ptr<Request>& request, const char* folder_option,
                 ExitCode (*run)(const Request&, const Console&)) {
    return [=](const Console& console) {
        validate(*request, folder_option);
        return run(*request, console);
    };
}

}  // namespace

Action declare_snapshot(Options& options) {
    const auto request = std::make_shared<Request>();
    options.add("-o,--output", "FILE", request->baseline,
                "The baseline to write. HEAD stores it under the commit");
    add_store(options, *request);
    add_builds(options, *request, "--input");
    return action_of(request, "--input", snapshot);
}

Action declare_analyze(Options& options) {
    const auto request = std::make_shared<Request>();
    add_analysis(options, *request);
    add_output(options, *request);
    options.footer(exit_codes);
    return action_of(request, "--current", print_selection);
}

Action declare_shards(Options& options) {
    const auto request = std::make_shared<Request>();
    options.add("--seconds", "N", request->shard_seconds, "The test time for each shard (default: 300)");
    options.add("--tests", "N", request->shard_tests,
                "The tests for each, if no times are recorded (default: 1000)");
    options.add("--max-shards", "N", request->most_shards, "Default: 16");
    add_analysis(options, *request);
    return action_of(request, "--current", print_matrix);
}

Action declare_explain(Options& options) {
    const auto request = std::make_shared<Request>();
    options.argument("TEST", request->test, "A test or its class, by the end of its name or with wildcards");
    add_analysis(options, *request);
    return action_of(request, "--current", explain);
}

}  // namespace testtrace
