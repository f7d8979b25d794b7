#include "cli/console.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <iostream>

#include "report/explanation.h"
#include "support/error.h"

namespace testtrace {
namespace {

std::string_view variable(const char* name) {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets variables.
    return value == nullptr ? "" : value;
}

bool takes_colour(int stream) {
    return isatty(stream) != 0 && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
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
    if (!label.empty() && takes_colour(STDERR_FILENO)) {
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
    return takes_colour(STDOUT_FILENO);
}

std::size_t live_columns() {
    winsize size{};
    if (::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0 || variable("TERM") == "dumb" ||
        !variable("CI").empty()) {
        return 0;
    }
    constexpr std::size_t usual = 80;
    return size.ws_col == 0 ? usual : size.ws_col;
}

std::vector<Path> redirected_files() {
    std::vector<Path> files;
    for (const auto* stream : {"/dev/stdout", "/dev/stderr"}) {
        std::error_code unknown;
        if (std::filesystem::is_regular_file(stream, unknown)) {
            if (auto file = std::filesystem::canonical(stream, unknown); !unknown) {
                files.push_back(std::move(file));
            }
        }
    }
    return files;
}

}  // namespace testtrace
