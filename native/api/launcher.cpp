// testtrace-launcher HANDOVER COMMAND [ARGUMENT...]
//
// Becomes the test application, with the selection merged into its arguments. runners/handover.h says why.

#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "runners/handover.h"
#include "runners/platform.h"
#include "select/notice.h"
#include "support/environment.h"
#include "support/process.h"

namespace testtrace {
namespace {

std::vector<std::string> narrowed(const Path& file, std::vector<std::string> arguments,
                                  std::vector<std::string>& variables) {
    try {
        const auto handover = read_handover(file);
        variables = handover.variables;
        auto run = narrow({handover.assembly, std::filesystem::current_path(), arguments}, handover.tests,
                          file.parent_path());
        run.arguments.insert(run.arguments.end(), handover.arguments.begin(), handover.arguments.end());
        // This variable overrides --ignore-exit-code.
        const std::string name = "TESTINGPLATFORM_EXITCODE_IGNORE";
        if (const auto codes = environment_variable(name); codes && run.may_run_nothing) {
            variables.push_back(name + "=" + *codes + ";8");
        }
        return run.arguments;
    } catch (const std::exception& error) {
        const Notice notice{Code::FilterNotApplied, error.what()};
        std::fputs(("TestTrace: running all tests, " + notice.line() + "\n").c_str(), stderr);
        return arguments;
    }
}

}  // namespace
}  // namespace testtrace

int main(int count, char** values) try {
    const auto words = testtrace::program_arguments(count, values);
    if (words.size() < 3) {
        std::fputs("usage: testtrace-launcher HANDOVER COMMAND [ARGUMENT...]\n", stderr);
        return EXIT_FAILURE;
    }
    testtrace::ProcessOptions options;
    auto command = testtrace::narrowed(testtrace::to_path(words[1]), {words.begin() + 3, words.end()},
                                       options.environment);
    command.insert(command.begin(), words[2]);
    testtrace::become(command, options);
} catch (const std::exception& error) {
    std::fprintf(stderr, "TestTrace: error: %s\n", error.what());
    return EXIT_FAILURE;
}
