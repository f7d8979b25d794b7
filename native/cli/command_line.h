// What a command is made of. Only command_line.cpp sees the option parser, which is slow to compile.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "cli/console.h"
#include "support/error.h"

namespace CLI {
class App;
}

namespace testtrace {

enum class ExitCode : std::uint8_t {
    Success,
    Failure,
    NotExpressible,
    NothingToRun,
    Interrupted = 130,
    NothingAffected = 166
};

/// Binds the options of one command to variables.
class Options {
public:
    explicit Options(CLI::App& command) : command_(command) {}

    /// Starts a section of the help.
    void section(std::string title) { section_ = std::move(title); }
    void footer(const char* text);

    void add(const char* names, const char* placeholder, std::string& value, const char* help);
    void add(const char* names, const char* placeholder, std::size_t& value, const char* help);
    void add(const char* names, const char* placeholder, std::vector<std::string>& values, const char* help);
    void add(const char* names, const char* placeholder,
             std::vector<std::pair<std::string, std::string>>& pairs, const char* help);
    void flag(const char* names, bool& value, const char* help);
    void argument(const char* name, std::string& value, const char* help);
    /// The option may stand alone, which gives an empty value.
    void add(const char* names, const char* placeholder, std::optional<std::string>& value, const char* help);
    /// Any number of words that follow no option.
    void arguments(const char* name, std::vector<std::string>& values, const char* help);
    /// The words after `--`, just as they are.
    void trailing(std::vector<std::string>& words) { trailing_ = &words; }
    [[nodiscard]] std::vector<std::string>* trailing() const { return trailing_; }
    void optional_argument(const char* name, std::string& value, const char* help);

private:
    CLI::App& command_;
    std::string section_ = "Options";
    std::vector<std::string>* trailing_ = nullptr;
};

/// Runs a command once its options are filled in.
using Action = std::function<ExitCode(const Console&)>;

struct Command {
    const char* name;
    const char* help;
    Action (*declare)(Options&);
};

/// The action of the command that was named, with `console` at the level that was asked for. Empty if the
/// user asked for help or the version, which has then been printed. Throws UsageError.
Action parse_command_line(std::span<const Command> commands, std::span<const char* const> arguments,
                          Console& console);

/// Folds `value` to lower case. Throws UsageError unless it is then among `choices`.
void require_choice(const std::string& option, std::string& value, const std::vector<std::string>& choices);

}  // namespace testtrace
