// Ctrl+C as an exception, for the command. The shared library must leave its host's signals alone.
#pragma once

namespace testtrace {

/// It is no std::exception, so that nothing takes it for a failure to recover from.
struct Interrupted {};

/// From now on SIGINT, SIGTERM and SIGHUP do not end this process, but make `throw_if_interrupted` throw.
void catch_interruptions();

void throw_if_interrupted();

}  // namespace testtrace
