#include "cli/command_line.h"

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

struct Logging {
    bool verbose = false;
    bool quiet = false;
};

void add_logging(CLI::App& command, Logging& logging) {
    auto* verbose =
        command.add_flag("-v,--verbose", logging.verbose, "Log steps and times to standard error")
            ->option_text(" ");
    command.add_flag("-q,--quiet", logging.quiet, "Log only errors")->option_text(" ")->excludes(verbose);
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

/// Only flags can come before the command.
bool is_command(std::span<const char* const> arguments, std::string_view name) {
    const auto words = arguments.subspan(1);
    const auto first = std::ranges::find_if(words, [](const char* word) { return *word != '-'; });
    return first != words.end() && *first == name;
}

}  // namespace

void Options::footer(const char* text) {
    command_.footer(text);
}

void Options::add(const char* names, const char* placeholder, std::string& value, const char* help) {
    command_.add_option(names, value, help)->option_text(placeholder)->group(section_);
}

void Options::add(const char* names, const char* placeholder, std::size_t& value, const char* help) {
    command_.add_option(names, value, help)
        ->option_text(placeholder)
        ->group(section_)
        ->check([](const std::string& text) { return text.starts_with('-') ? text + " is below 0" : ""; });
}

void Options::add(const char* names, const char* placeholder, std::vector<std::string>& values,
                  const char* help) {
    command_.add_option(names, values, help)->option_text(placeholder)->group(section_);
}

void Options::add(const char* names, const char* placeholder,
                  std::vector<std::pair<std::string, std::string>>& pairs, const char* help) {
    command_.add_option(names, pairs, help)
        ->option_text(placeholder)
        ->group(section_)
        ->allow_extra_args(false);
}

void Options::flag(const char* names, bool& value, const char* help) {
    command_.add_flag(names, value, help)->group(section_);
}

void Options::argument(const char* name, std::string& value, const char* help) {
    command_.add_option(name, value, help)->option_text(" ")->required();
}

void Options::add(const char* names, const char* placeholder, std::optional<std::string>& value,
                  const char* help) {
    const auto take = [&value](const CLI::results_t& words) {
        value = words.empty() ? "" : words.front();
        return true;
    };
    command_.add_option(names, take, help)->expected(0, 1)->option_text(placeholder)->group(section_);
}

void Options::arguments(const char* name, std::vector<std::string>& values, const char* help) {
    command_.add_option(name, values, help)->option_text(" ");
}

void Options::optional_argument(const char* name, std::string& value, const char* help) {
    command_.add_option(name, value, help)->option_text(" ");
}

Action parse_command_line(std::span<const Command> commands, std::span<const char* const> arguments,
                          Console& console) {
    constexpr std::size_t help_column = 34;
    CLI::App app("Selects the .NET tests that a change can affect.", "testtrace");
    app.get_formatter()->column_width(help_column);
    app.get_formatter()->label("SUBCOMMAND", "COMMAND");
    app.set_help_flag("-h,-?,--help", "Print this help");
    app.set_version_flag("--version", TESTTRACE_VERSION, "Print the version");
    app.require_subcommand(0, 1);
    app.allow_windows_style_options(false);  // They would take in the `/p:` that is meant for MSBuild.
    Logging logging;
    add_logging(app, logging);

    Action chosen;
    std::vector<std::string> names;
    for (const auto& [name, help, declare] : commands) {
        auto& command = *app.add_subcommand(name, help)->group("Commands");
        add_logging(command, logging);
        Options options(command);
        command.callback([&chosen, action = declare(options)] { chosen = action; });
        names.emplace_back(name);
        const auto dashes = std::ranges::find(arguments, std::string_view("--"));
        if (options.trailing() != nullptr && dashes != arguments.end() && is_command(arguments, name)) {
            options.trailing()->assign(dashes + 1, arguments.end());
            arguments = {arguments.begin(), dashes};
        }
    }
    app.footer(examples);  // Commands inherit the footer that is set when they are added.

    try {
        app.parse(static_cast<int>(arguments.size()), arguments.data());
    } catch (const CLI::Success& request_for_text) {
        app.exit(request_for_text);
        return {};
    } catch (const CLI::ParseError& error) {
        reject_leftovers(app);
        throw UsageError(error.what());
    }
    if (!chosen) {
        throw UsageError("give a command: one of " + listed(names));
    }
    console.set_level(logging.quiet ? Console::Quiet
                                    : (logging.verbose ? Console::Verbose : Console::Normal));
    return chosen;
}

void require_choice(const std::string& option, std::string& value, const std::vector<std::string>& choices) {
    value = lower_case(value);
    if (std::ranges::find(choices, value) == choices.end()) {
        throw UsageError(option + " is one of " + listed(choices) + ", not '" + value + "'" +
                         suggest(value, choices));
    }
}

}  // namespace testtrace
