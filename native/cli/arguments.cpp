#include "cli/arguments.h"

#include <CLI/CLI.hpp>

#include "cli/suggestion.h"
#include "support/text.h"

namespace testtrace {
namespace {

constexpr auto examples = R"(Examples:
  testtrace snapshot --solution Shop.slnx -o baseline.json
  testtrace analyze --solution Shop.slnx --manifest baseline.json --format filter
  testtrace explain PriceTests.Net --solution Shop.slnx --manifest baseline.json

Build before each command: they read the assemblies, not the sources.)";

constexpr auto exit_codes = R"(Exit codes:
  0  Run the selection. Where the analysis fails, the selection is every test.
  1  The command line is wrong.
  2  The selection cannot be written in this format.
  3  There is nothing to run.)";

/// Adds the options of one section of the help.
class Section {
public:
    Section(CLI::App& command, std::string title) : command_(command), title_(std::move(title)) {}

    template <typename Value>
    CLI::Option* add(const char* names, const char* placeholder, Value& value, const char* help) {
        return command_.add_option(names, value, help)->option_text(placeholder)->group(title_);
    }

private:
    CLI::App& command_;
    std::string title_;
};

CLI::App& add_command(CLI::App& app, Request& request, Command which, const char* name, const char* help) {
    auto& command = *app.add_subcommand(name, help)->group("Commands");
    command.callback([&request, which] { request.command = which; });
    return command;
}

void add_logging(CLI::App& command, Request& request) {
    auto* verbose =
        command.add_flag("-v,--verbose", request.verbose, "Log builds and times to standard error")
            ->option_text(" ");
    command.add_flag("-q,--quiet", request.quiet, "Log only errors")->option_text(" ")->excludes(verbose);
}

void add_builds(CLI::App& command, Request& request, const char* folder_option) {
    add_logging(command, request);
    Section builds(command, "The builds (one of the first three)");
    builds.add("--solution", "FILE", request.solution, "A .sln, .slnx or .slnf file");
    builds.add("--project", "FILE...", request.projects, "Projects, with those that they refer to");
    builds.add(folder_option, "DIR", request.folder, "One output folder");
    builds.add("-c,--configuration", "NAME", request.configuration,
               "The configuration that was built (default: Release)");
    builds.add("-f,--framework", "NAME", request.framework,
               "One target framework, such as net10.0 (default: all)");

    Section inputs(command, "What is compared (give the same to snapshot and analyze)");
    inputs.add("--include-assemblies", "GLOB...", request.include_assemblies,
               "Compare only these member by member, and others whole");
    inputs.add("--exclude-assemblies", "GLOB...", request.exclude_assemblies, "Compare these whole");
    inputs.add("--input-file", "PATH...", request.input_files,
               "Files or folders on which every test depends");
    inputs
        .add("--input-file-for", "TESTS PATH", request.input_files_for,
             "A file or folder on which the tests that match depend")
        ->allow_extra_args(false);
}

void add_analysis(CLI::App& command, Request& request) {
    add_builds(command, request, "--current");
    Section changes(command, "The changes (the first that is usable)");
    changes.add("--manifest", "FILE", request.baseline, "A baseline from snapshot");
    changes.add("--baseline", "DIR", request.earlier_folder, "The output folder of an earlier build");
    changes.add("--changed-files", "FILE", request.changed_files,
                "A unified diff, or lines of PATH, PATH:12 or PATH:12-34");

    Section tests(command, "The tests");
    tests.add("--always-run", "PATTERN...", request.always_run, "Select the tests whose full names match");
    tests.add("--force-full-run-paths", "GLOB...", request.full_run_globs,
              "Select everything if one of --changed-files matches (default:\n**/appsettings*.json "
              "**/Migrations/** **/*.razor **/*.cshtml)");
    tests.add("--assembly", "NAME", request.assembly, "Consider one test assembly only");
    tests.add("--test-framework", "NAME", request.test_framework,
              "Consider only xunit, nunit, mstest or tunit");
}

void add_output(CLI::App& command, Request& request) {
    Section output(command, "The output");
    output.add("--format", "NAME", request.format, "json (default), filter, filter-lines or runsettings");
    output.add("--output-dir", "DIR", request.output_folder, "Where runsettings files go (default: .)");
    output
        .add("--max-filter-clauses", "N", request.clause_limit,
             "Print no filter with more names than this (default: 200)")
        ->check([](const std::string& text) { return text.starts_with('-') ? text + " is below 0" : ""; });
    command.add_flag("--explain", request.explain, "Print the changes, the tests and the calls between them")
        ->group("The output");
}

/// CLI11 would complain of a missing option first, though the cause is its misspelling.
void reject_leftovers(CLI::App& app) {
    const auto leftovers = app.remaining(true);
    if (leftovers.empty()) {
        return;
    }
    const auto word = leftovers.front().substr(0, leftovers.front().find('='));
    const auto chosen = app.get_subcommands();
    const auto& command = chosen.empty() ? app : *chosen.front();
    std::vector<std::string> known;
    if (!word.starts_with('-')) {
        for (const auto* other : command.get_subcommands({})) {
            known.push_back(other->get_name());
        }
        throw UsageError((chosen.empty() ? "there is no command " : "no option takes the value ") + word +
                         suggest(word, known));
    }
    for (const auto* option : command.get_options()) {
        for (const auto& name : option->get_lnames()) {
            known.push_back("--" + name);
        }
    }
    throw UsageError(command.get_name() + " has no option " + word + suggest(word, known));
}

void require_choice(const std::string& option, std::string& value, const std::vector<std::string>& choices) {
    value = lower_case(value);
    if (std::ranges::find(choices, value) == choices.end()) {
        throw UsageError(option + " is one of " + listed(choices) + ", not '" + value + "'" +
                         suggest(value, choices));
    }
}

void validate(Request& request) {
    const std::array sources = {!request.solution.empty(), !request.projects.empty(),
                                !request.folder.empty()};
    if (std::ranges::count(sources, true) != 1) {
        throw UsageError(std::string("give one of --solution, --project and ") +
                         (request.command == Command::Snapshot ? "--input" : "--current"));
    }
    if (request.command == Command::Snapshot && request.baseline.empty()) {
        throw UsageError("give the baseline to write with --output");
    }
    require_choice("--format", request.format, {"json", "filter", "filter-lines", "runsettings"});
    if (!request.test_framework.empty()) {
        require_choice("--test-framework", request.test_framework, {"xunit", "nunit", "mstest", "tunit"});
    }
}

}  // namespace

std::optional<Request> parse_arguments(int count, const char* const* arguments) {
    constexpr std::size_t help_column = 34;
    Request request;
    CLI::App app("Selects the .NET tests that a change can affect.", "testtrace");
    app.get_formatter()->column_width(help_column);
    app.get_formatter()->label("SUBCOMMAND", "COMMAND");
    app.set_help_flag("-h,-?,--help", "Print this help");
    app.set_version_flag("--version", TESTTRACE_VERSION, "Print the version");
    app.require_subcommand(0, 1);
    add_logging(app, request);

    auto& snapshot =
        add_command(app, request, Command::Snapshot, "snapshot", "Write the baseline of a build");
    Section(snapshot, "Options").add("-o,--output", "FILE", request.baseline, "The baseline to write");
    add_builds(snapshot, request, "--input");

    auto& analyze = add_command(app, request, Command::Analyze, "analyze",
                                "Select the tests that the changes can affect");
    add_analysis(analyze, request);
    add_output(analyze, request);
    analyze.footer(exit_codes);

    auto& explain =
        add_command(app, request, Command::Explain, "explain", "Say why a test runs, or why it does not");
    explain.add_option("TEST", request.test, "A test or its class, by the end of its name or with wildcards")
        ->option_text(" ")
        ->required();
    add_analysis(explain, request);
    app.footer(examples);  // Commands inherit the footer that is set when they are added.

    try {
        app.parse(count, arguments);
    } catch (const CLI::Success& request_for_text) {
        app.exit(request_for_text);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        reject_leftovers(app);
        throw UsageError(error.what());
    }
    if (app.get_subcommands().empty()) {
        throw UsageError("give a command: snapshot, analyze or explain");
    }
    validate(request);
    return request;
}

}  // namespace testtrace
