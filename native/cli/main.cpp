#include <array>

#include "cli/file_commands.h"
#include "cli/history_commands.h"
#include "cli/project_commands.h"
#include "cli/record_commands.h"
#include "cli/run_commands.h"
#include "cli/selection_commands.h"
#include "report/filters.h"
#include "select/notice.h"
#include "support/environment.h"
#include "support/interruption.h"
#include "support/terminal.h"

namespace testtrace {
namespace {

constexpr auto commands = std::to_array<Command>({
    {"snapshot", "Write the baseline of a build", declare_snapshot},
    {"record", "Run the tests, and write a baseline with what each executes", declare_record},
    {"analyze", "Select the tests that the changes can affect", declare_analyze},
    {"explain", "Say why a test runs, or why it does not", declare_explain},
    {"shards", "Print a job matrix that fits the selection", declare_shards},
    {"report", "Sum up the reports of a run", declare_report},
    {"merge", "Join baselines", declare_merge},
    {"audit", "Check on your own tests that none is missed", declare_audit},
    {"affected", "Write the projects that the changes can affect", declare_affected},
    {"describe", "Print those projects, with the reasons", declare_describe},
    {"test", "Build and run tests, surviving those that hang or crash", declare_test},
    {"list", "Print the tests that `test` would run", declare_list},
    {"isolate", "Find the tests that cause a failure, alone or together", declare_isolate},
    {"stats", "Chart the past runs, and the slowest tests", declare_stats},
    {"regressions", "Show what the last run found broken, fixed or flaky", declare_regressions},
    {"clear", "Forget the past runs", declare_clear},
});

ExitCode run(std::span<const char* const> arguments) {
    Console console;
    try {
        const auto action = parse_command_line(commands, arguments, console);
        return action ? action(console) : ExitCode::Success;
    } catch (const UsageError& error) {
        console.error(Notice{Code::BadUsage, error.what()}.line());
    } catch (const NotExpressible& error) {
        console.error(Notice{Code::FormatUnfit, error.what()}.line());
        return ExitCode::NotExpressible;
    } catch (const CodedError& error) {
        console.error(error.notice().line());
    } catch (const Interrupted&) {
        console.error("interrupted");
        return ExitCode::Interrupted;
    } catch (const std::exception& error) {
        console.error(Notice{Code::CommandFailed, error.what()}.line());
    }
    return ExitCode::Failure;
}

}  // namespace
}  // namespace testtrace

int main(int argc, char** argv) {
    testtrace::prepare_streams();
    const auto words = testtrace::program_arguments(argc, argv);
    std::vector<const char*> arguments(words.size());
    std::ranges::transform(words, arguments.begin(), [](const std::string& word) { return word.c_str(); });
    return static_cast<int>(testtrace::run(arguments));
}
