#include "support/terminal.h"

#include <sys/ioctl.h>

#include <csignal>

#include "support/interruption.h"

namespace testtrace {

// They are like that from the start.
void prepare_streams() {}

std::optional<std::size_t> terminal_columns(std::FILE* stream) {
    winsize size{};
    return ::ioctl(::fileno(stream), TIOCGWINSZ, &size) == 0 ? std::optional<std::size_t>(size.ws_col)
                                                             : std::nullopt;
}

void catch_interruptions() {
    const auto note = [](int /*signal*/) { is_interrupted = true; };
    std::signal(SIGINT, note);
    std::signal(SIGTERM, note);
    if (std::signal(SIGHUP, note) == SIG_IGN) {
        std::signal(SIGHUP, SIG_IGN);  // As `nohup` asked.
    }
}

}  // namespace testtrace
