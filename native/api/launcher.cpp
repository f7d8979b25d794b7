// testtrace-launcher HANDOVER COMMAND [ARGUMENT...]
//
// Becomes the test application, with the selection merged into its arguments. runners/handover.h says why.
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <span>
#include <string>
#include <vector>

#include "runners/handover.h"
#include "runners/platform.h"
#include "select/notice.h"

namespace testtrace {
namespace {

std::vector<std::string> narrowed(const Path& file, std::vector<std::string> arguments) {
    try {
        const auto handover = read_handover(file);
        for (const auto& variable : handover.variables) {
            ::setenv(variable.substr(0, variable.find('=')).c_str(),
                     variable.substr(variable.find('=') + 1).c_str(), 1);
        }
        auto run = narrow({handover.assembly, std::filesystem::current_path(), arguments}, handover.tests,
                          file.parent_path());
        run.arguments.insert(run.arguments.end(), handover.arguments.begin(), handover.arguments.end());
        // This variable overrides --ignore-exit-code.
        constexpr auto* variable = "TESTINGPLATFORM_EXITCODE_IGNORE";
        if (const char* codes = std::getenv(variable); codes != nullptr && run.may_run_nothing) {
            ::setenv(variable, (std::string(codes) + ";8").c_str(), 1);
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

int main(int count, char** values) {
    const std::span words(values, static_cast<std::size_t>(count));
    if (words.size() < 3) {
        std::fputs("usage: testtrace-launcher HANDOVER COMMAND [ARGUMENT...]\n", stderr);
        return EXIT_FAILURE;
    }
    auto arguments = testtrace::narrowed(testtrace::to_path(words[1]), {words.begin() + 3, words.end()});
    std::vector<char*> command{words[2]};
    for (auto& argument : arguments) {
        command.push_back(argument.data());
    }
    command.push_back(nullptr);
    ::execvp(command.front(), command.data());
    std::perror(command.front());
    return EXIT_FAILURE;
}
