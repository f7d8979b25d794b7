// The system calls under process.h and child.h.
#pragma once

#include <string>
#include <vector>

#include "support/descriptor.h"
#include "support/process.h"

namespace testtrace {

/// Appends what one read gives. Returns whether more may come.
bool read_some(int descriptor, std::string& text);

/// The same, and closes at the end of the stream.
inline void read_into(Descriptor& pipe, std::string& text) {
    if (!read_some(pipe.number(), text)) {
        pipe.close();
    }
}

struct Pipe {
    Pipe();

    Descriptor reader;
    Descriptor writer;
};

enum class ProcessGroup : bool { Ours, Own };

/// Starts a program with no input, and returns its id. Throws Error if it cannot be started.
int spawn(const std::vector<std::string>& command, const ProcessOptions& options, int output, int errors,
          ProcessGroup group);

/// Waits for a child to end. Returns its status as in ProcessResult.
int wait_for(int child);

/// A status from `waitpid`, as in ProcessResult.
int shell_status(int status);

}  // namespace testtrace
