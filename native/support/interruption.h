// Ctrl+C as an exception, for the command. The shared library must leave its host's signals alone.
#pragma once

#include <atomic>

namespace testtrace {

/// It is no std::exception, so that nothing takes it for a failure to recover from.
struct Interrupted {};

/// From now on Ctrl+C, SIGTERM and SIGHUP do not end this process, but set `is_interrupted`.
void catch_interruptions();

inline std::atomic<bool> is_interrupted;

inline void throw_if_interrupted() {
    if (is_interrupted) {
        throw Interrupted();
    }
}

}  // namespace testtrace
