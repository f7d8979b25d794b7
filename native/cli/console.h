// Answers go to standard output, and everything else to standard error.
#pragma once

#include <chrono>
#include <cstdint>
#include <string_view>
#include <vector>

#include "support/files.h"

namespace testtrace {

class Console {
public:
    enum Level : std::uint8_t { Quiet, Normal, Verbose };

    void set_level(Level level) { level_ = level; }
    [[nodiscard]] bool is_verbose() const { return level_ == Verbose; }

    void error(std::string_view message) const { log(Quiet, "31", "error: ", message); }
    void warning(std::string_view message) const { log(Normal, "33", "warning: ", message); }
    void note(std::string_view message) const { log(Normal, "", "", message); }
    /// With the time since the start.
    void detail(std::string_view message) const;

private:
    void log(Level least, std::string_view colour, std::string_view label, std::string_view message) const;

    Level level_ = Normal;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Throws Error if not all of it is written, since a part of a filter would leave tests out.
void print_answer(std::string_view text);

/// Whether standard output is a terminal that takes colours, and `NO_COLOR` is not set.
bool answers_take_colour();

/// The files to which the shell sends the two streams, where the system tells.
std::vector<Path> redirected_files();

}  // namespace testtrace
