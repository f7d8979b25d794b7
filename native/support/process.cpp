#include "support/process.h"

#include <poll.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>

#include "support/spawn.h"
#include "support/text.h"

namespace testtrace {
namespace {

/// Reads both pipes as data comes, since a child blocks when either is full.
void collect(Descriptor& output, Descriptor& errors, ProcessResult& result) {
    while (output.is_open() || errors.is_open()) {
        std::array<pollfd, 2> open{{{output.number(), POLLIN, 0}, {errors.number(), POLLIN, 0}}};
        ::poll(open.data(), open.size(), -1);
        if (open[0].revents != 0) {
            output.read_into(result.output);
        }
        if (open[1].revents != 0) {
            errors.read_into(result.errors);
        }
    }
}

}  // namespace

std::string ProcessResult::first_error() const {
    const auto text = output + errors;
    const auto lines = lines_of(text);
    const auto error =
        std::ranges::find_if(lines, [](std::string_view line) { return contains(line, "error "); });
    return lines.empty() ? "exit code " + std::to_string(status)
                         : std::string(error == lines.end() ? lines.front() : *error);
}

ProcessResult run_process(const std::vector<std::string>& command, const ProcessOptions& options) {
    Pipe output;
    Pipe errors;
    const int child =
        spawn(command, options, output.writer.number(), errors.writer.number(), ProcessGroup::Ours);
    output.writer.close();
    errors.writer.close();

    ProcessResult result;
    collect(output.reader, errors.reader, result);
    int status = 0;
    while (::waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) {
            throw_system_error("cannot wait for " + command[0]);
        }
    }
    result.status = shell_status(status);
    return result;
}

}  // namespace testtrace
