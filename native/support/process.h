#pragma once

#include <string>
#include <vector>

#include "support/files.h"

namespace testtrace {

/// A process that a signal ended has this status, plus the signal.
inline constexpr int signalled_status = 128;

struct ProcessResult {
    int status = 0;  ///< The exit code, or 128 plus the signal that ended the process.
    std::string output;
    std::string errors;

    /// The first line that reports an error, or else the first of all. The others tend to follow from it.
    [[nodiscard]] std::string first_error() const;
};

struct ProcessOptions {
    Path folder;  ///< Where it starts. Empty for the current one.
    /// `NAME=value` sets a variable. A wildcard without `=` removes those that match.
    std::vector<std::string> environment;
};

/// Runs a program that is found on the PATH, with no shell and no input, and waits for it. Throws Error if
/// it cannot be started.
ProcessResult run_process(const std::vector<std::string>& command, const ProcessOptions& options = {});

/// Lets a program take the place of this one, with its streams and its exit code.
/// Throws Error if it cannot be started.
[[noreturn]] void become(const std::vector<std::string>& command, const ProcessOptions& options);

/// `signal 11 (Segmentation fault)`. Empty for the status of a process that chose to exit.
std::string cause_of_death(int status);

}  // namespace testtrace
