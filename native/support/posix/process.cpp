#include "support/process.h"

#include <poll.h>

#include <array>
#include <csignal>
#include <cstring>

#include "support/posix/spawn.h"
#include "support/process_table.h"

namespace testtrace {

ProcessResult run_process(const std::vector<std::string>& command, const ProcessOptions& options) {
    Pipe output;
    Pipe errors;
    const int child =
        spawn(command, options, output.writer.number(), errors.writer.number(), ProcessGroup::Ours);
    output.writer.close();
    errors.writer.close();

    // Both are read as data comes, since the child blocks when either is full.
    ProcessResult result;
    while (output.reader.is_open() || errors.reader.is_open()) {
        std::array<pollfd, 2> open{
            {{output.reader.number(), POLLIN, 0}, {errors.reader.number(), POLLIN, 0}}};
        ::poll(open.data(), open.size(), -1);
        if (open[0].revents != 0) {
            read_into(output.reader, result.output);
        }
        if (open[1].revents != 0) {
            read_into(errors.reader, result.errors);
        }
    }
    result.status = wait_for(child);
    return result;
}

std::string cause_of_death(int status) {
    constexpr int last_named_signal = 31;
    const int signal = status - signalled_status;
    return signal > 0 && signal <= last_named_signal
               ? "signal " + std::to_string(signal) + " (" + ::strsignal(signal) + ")"
               : "";
}

bool send_abort(int process) {
    return ::kill(process, SIGABRT) == 0;
}

}  // namespace testtrace
