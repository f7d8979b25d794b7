#include "cli/arguments.h"
#include "cli/commands.h"

namespace testtrace {
namespace {

ExitCode run(int count, const char* const* arguments) {
    Console console;
    auto failure = Code::CommandFailed;
    try {
        const auto request = parse_arguments(count, arguments);
        if (!request) {
            return ExitCode::Success;
        }
        failure = request->command == Command::Snapshot ? Code::SnapshotFailed : failure;
        console.set_level(request->quiet ? Console::Quiet
                                         : (request->verbose ? Console::Verbose : Console::Normal));
        return run_command(*request, console);
    } catch (const UsageError& error) {
        console.error(Notice{Code::BadUsage, error.what()}.line());
    } catch (const NotExpressible& error) {
        console.error(Notice{Code::FormatUnfit, error.what()}.line());
        return ExitCode::NotExpressible;
    } catch (const std::exception& error) {
        console.error(Notice{failure, error.what()}.line());
    }
    return ExitCode::Failure;
}

}  // namespace
}  // namespace testtrace

int main(int argc, char** argv) {
    return static_cast<int>(testtrace::run(argc, argv));
}
