#include "cli/console.h"

#include <cstdio>
#include <iostream>

#include "report/explanation.h"
#include "support/environment.h"
#include "support/error.h"
#include "support/terminal.h"

namespace testtrace {
namespace {

std::string variable(const char* name) {
    return environment_variable(name).value_or("");
}

bool takes_colour(std::FILE* stream) {
    return terminal_columns(stream) && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
}

}  // namespace

void Console::detail(std::string_view message) const {
    const auto elapsed =
        std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start_);
    log(Verbose, "2", "[" + std::to_string(elapsed.count()) + " ms] ", message);
}

void Console::log(Level least, std::string_view colour, std::string_view label,
                  std::string_view message) const {
    if (level_ < least) {
        return;
    }
    std::string line(label);
    if (!label.empty() && takes_colour(stderr)) {
        line = "\x1B[" + std::string(colour) + "m" + line + "\x1B[0m";
    }
    std::cerr << "TestTrace: " + line + printable(message) + "\n";
}

void print_answer(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        throw Error("standard output cannot be written");
    }
}

bool answers_take_colour() {
    return takes_colour(stdout);
}

std::size_t live_columns() {
    const auto columns = terminal_columns(stderr);
    if (!columns || variable("TERM") == "dumb" || !variable("CI").empty()) {
        return 0;
    }
    constexpr std::size_t usual = 80;
    return *columns == 0 ? usual : *columns;
}

std::vector<Path> redirected_files() {
    std::vector files{file_behind(stdout), file_behind(stderr)};
    std::erase(files, Path());
    return files;
}

}  // namespace testtrace
