// Between us and the program stands a keeper: a fork of this process, in a session of its own, which adopts
// whatever the program orphans. It holds one end of a pipe. When our end closes, because we are done or
// because we were killed, the keeper kills all that is below it or in its session.
#include "support/child.h"

#include <poll.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "support/posix/spawn.h"
#include "support/posix/system.h"
#include "support/process_table.h"

namespace testtrace {
namespace {

// The keeper has no use for its standard streams, so its three pipes take their numbers.
constexpr int leash = STDIN_FILENO;
constexpr int reports = STDOUT_FILENO;
constexpr int program_output = STDERR_FILENO;

void report(int number) {
    std::ignore = ::write(reports, &number, sizeof number);
}

int start_program(const std::vector<std::string>& command, const ProcessOptions& options) try {
    const int program = spawn(command, options, program_output, program_output, ProcessGroup::Own);
    report(program);
    return program;
} catch (const std::exception& error) {
    std::ignore = ::write(program_output, error.what(), std::strlen(error.what()));
    report(0);
    report(Child::not_started);
    return 0;
}

void reap_until_released(int program) {
    sigset_t none;
    sigemptyset(&none);
    fd_set end;
    do {
        FD_ZERO(&end);
        FD_SET(leash, &end);
        int status = 0;
        for (int ended = 0; (ended = ::waitpid(-1, &status, WNOHANG)) > 0;) {
            if (ended == program) {
                report(shell_status(status));
            }
        }
    } while (::pselect(leash + 1, &end, nullptr, nullptr, nullptr, &none) <= 0);
}

/// Each death hands the keeper the next generation.
void kill_descendants() {
    const int keeper = ::getpid();
    while (true) {
        bool killed = false;
        bool killed_child = false;
        for (const auto& [id, parent, is_dying] : process_table()) {
            // A process looks dead once its first thread is, but hands its children on only with the last.
            const bool is_ours = parent == keeper || (id != keeper && !is_dying && ::getsid(id) == keeper);
            if (is_ours && ::kill(id, SIGKILL) == 0) {
                killed = true;
                killed_child |= parent == keeper;
            }
        }
        // One that runs as another user cannot be killed, and must not be waited for.
        if (::waitpid(-1, nullptr, killed_child ? 0 : WNOHANG) <= 0 && !killed) {
            return;
        }
    }
}

void close_inherited() {
    std::vector<int> open;
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator("/dev/fd", unreadable)) {
        open.push_back(std::stoi(entry.path().filename()));
    }
    for (const int descriptor : open) {
        if (descriptor > program_output) {
            ::close(descriptor);
        }
    }
}

[[noreturn]] void keep(const std::vector<std::string>& command, const ProcessOptions& options) {
    close_inherited();
    ::setsid();
    adopt_orphans();
    // With handlers that do nothing, these only end the wait in `pselect`. They are held back outside it.
    sigset_t held;
    sigemptyset(&held);
    for (const int signal : {SIGCHLD, SIGPIPE, SIGINT, SIGTERM, SIGHUP}) {
        sigaddset(&held, signal);
        std::signal(signal, [](int) {});
    }
    ::sigprocmask(SIG_BLOCK, &held, nullptr);
    reap_until_released(start_program(command, options));
    kill_descendants();
    ::_exit(0);
}

}  // namespace

struct Child::Keeper {
    [[nodiscard]] std::optional<int> reported(std::size_t index) const {
        if (report.size() < (index + 1) * sizeof(int)) {
            return std::nullopt;
        }
        int number = 0;
        std::memcpy(&number, report.data() + index * sizeof number, sizeof number);
        return number;
    }

    int id = 0;
    Pipe hold;
    Pipe output;
    Pipe news;
    std::string report;  ///< The bytes of two numbers: the program's id, and later its status.
};

Child::Child(const std::vector<std::string>& command, const ProcessOptions& options)
    : keeper_(std::make_unique<Keeper>()) {
    auto& [id, hold, output, news, report] = *keeper_;
    id = ::fork();
    if (id < 0) {
        throw_system_error("cannot start " + command[0]);
    }
    if (id == 0) {
        hold.writer.close();
        ::dup2(hold.reader.number(), leash);
        ::dup2(news.writer.number(), reports);
        ::dup2(output.writer.number(), program_output);
        keep(command, options);
    }
    hold.reader.close();
    output.writer.close();
    news.writer.close();
}

Child::~Child() {
    keeper_->hold.writer.close();
    while (::waitpid(keeper_->id, nullptr, 0) < 0 && errno == EINTR) {
    }
}

bool Child::await_news(std::chrono::milliseconds longest, const Channel* channel) {
    std::array<pollfd, 3> watched{{{keeper_->output.reader.number(), POLLIN, 0},
                                   {keeper_->news.reader.number(), POLLIN, 0},
                                   {-1, 0, 0}}};
    if (channel != nullptr) {
        watched[2] = {channel->socket().number(),
                      static_cast<short>(channel->has_to_send() ? POLLIN | POLLOUT : POLLIN), 0};
    }
    const int ready = ::poll(watched.data(), watched.size(), static_cast<int>(longest.count()));
    if (watched[0].revents != 0) {
        read_into(keeper_->output.reader, output_);
    }
    if (watched[1].revents != 0) {
        read_into(keeper_->news.reader, keeper_->report);
    }
    return ready > 0;
}

int Child::id() const {
    return keeper_->reported(0).value_or(0);
}

std::optional<int> Child::status() const {
    // The pipe ends early only if somebody killed the keeper.
    const auto status = keeper_->reported(1);
    return keeper_->news.reader.is_open() ? status : status.value_or(signalled_status + SIGKILL);
}

}  // namespace testtrace
