#include "support/child.h"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fstream>
#include <sstream>

#include "support/interruption.h"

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
    constexpr int not_found = 127;
    report(not_found);
    return 0;
}

void reap_until_released(int program) {
    sigset_t none;
    sigemptyset(&none);
    pollfd end{leash, POLLIN, 0};
    do {
        int status = 0;
        for (int ended = 0; (ended = ::waitpid(-1, &status, WNOHANG)) > 0;) {
            if (ended == program) {
                report(shell_status(status));
            }
        }
    } while (::ppoll(&end, 1, nullptr, &none) <= 0);
}

/// Each death hands the keeper the next generation.
void kill_descendants() {
    while (true) {
        bool killed = false;
        // A process looks dead once its first thread is, but hands its children on only with the last.
        for (const int child : children_of(::getpid(), true)) {
            killed |= ::kill(child, SIGKILL) == 0;
        }
        // One that runs as another user cannot be killed, and must not be waited for.
        if (::waitpid(-1, nullptr, killed ? 0 : WNOHANG) <= 0 && !killed) {
            return;
        }
    }
}

[[noreturn]] void keep(const std::vector<std::string>& command, const ProcessOptions& options) {
    ::closefrom(program_output + 1);
    ::setsid();
    ::prctl(PR_SET_CHILD_SUBREAPER, 1);
    // With handlers that do nothing, these only end the wait in `ppoll`. They are held back outside it.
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

Child::Child(const std::vector<std::string>& command, const ProcessOptions& options) {
    Pipe hold;
    Pipe output;
    Pipe news;
    keeper_ = ::fork();
    if (keeper_ < 0) {
        throw_system_error("cannot start " + command[0]);
    }
    if (keeper_ == 0) {
        ::dup2(hold.reader.number(), leash);
        ::dup2(news.writer.number(), reports);
        ::dup2(output.writer.number(), program_output);
        keep(command, options);
    }
    leash_ = std::move(hold.writer);
    output_pipe_ = std::move(output.reader);
    report_pipe_ = std::move(news.reader);
}

Child::~Child() {
    leash_.close();
    while (::waitpid(keeper_, nullptr, 0) < 0 && errno == EINTR) {
    }
}

bool Child::wait(std::chrono::milliseconds longest, int other, short events) {
    std::array<pollfd, 3> watched{
        {{output_pipe_.number(), POLLIN, 0}, {report_pipe_.number(), POLLIN, 0}, {other, events, 0}}};
    const int ready = ::poll(watched.data(), watched.size(), static_cast<int>(longest.count()));
    throw_if_interrupted();
    if (watched[0].revents != 0) {
        output_pipe_.read_into(output_);
        if (constexpr std::size_t kept = 1 << 20; output_.size() > 2 * kept) {
            output_.erase(0, output_.size() - kept);
        }
    }
    if (watched[1].revents != 0) {
        report_pipe_.read_into(report_);
    }
    return ready > 0;
}

std::optional<int> Child::reported(std::size_t index) const {
    if (report_.size() < (index + 1) * sizeof(int)) {
        return std::nullopt;
    }
    int number = 0;
    std::memcpy(&number, report_.data() + index * sizeof number, sizeof number);
    return number;
}

int Child::id() const {
    return reported(0).value_or(0);
}

std::optional<int> Child::status() const {
    // The pipe ends early only if somebody killed the keeper.
    return report_pipe_.is_open() ? reported(1) : reported(1).value_or(signalled_status + SIGKILL);
}

std::vector<int> children_of(int process, bool with_dying) {
    std::vector<int> children;
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator("/proc", unreadable)) {
        const auto name = entry.path().filename().string();
        if (name.find_first_not_of("0123456789") != std::string::npos) {
            continue;
        }
        // `id (name) state parent ...`, where the name may hold anything.
        std::string line;
        std::getline(std::ifstream(entry.path() / "stat"), line, '\0');
        char state = 0;
        int parent = 0;
        std::istringstream(line.substr(line.rfind(')') + 1)) >> state >> parent;
        if (parent == process && (with_dying || state != 'Z')) {
            children.push_back(std::stoi(name));
        }
    }
    return children;
}

}  // namespace testtrace
