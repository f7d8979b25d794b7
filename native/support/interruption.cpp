#include "support/interruption.h"

#include <atomic>
#include <csignal>

namespace testtrace {
namespace {

std::atomic<bool> interrupted;

void note_interruption(int /*signal*/) {
    interrupted = true;
}

}  // namespace

void catch_interruptions() {
    std::signal(SIGINT, note_interruption);
    std::signal(SIGTERM, note_interruption);
    if (std::signal(SIGHUP, note_interruption) == SIG_IGN) {
        std::signal(SIGHUP, SIG_IGN);  // As `nohup` asked.
    }
}

void throw_if_interrupted() {
    if (interrupted) {
        throw Interrupted();
    }
}

}  // namespace testtrace
