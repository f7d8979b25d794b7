// `posix_spawn` can set the child's folder only from glibc 2.29, and `fork` would copy the page tables of
// MSBuild's process. So this uses `vfork`, as .NET does.
#include "support/posix/spawn.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>

#include "support/environment.h"
#include "support/posix/system.h"

namespace testtrace {
namespace {

std::vector<char*> pointers_to(std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    return pointers;
}

/// All that `execve` needs, made beforehand, since the child of `vfork` must not allocate.
class Executable {
public:
    Executable(std::vector<std::string> command, const ProcessOptions& options)
        : words_(std::move(command)),
          variables_(environment_with(options.environment)),
          folder_(options.folder) {}

    /// Returns only on failure, with `errno` set.
    void execute() const {
        if (folder_.empty() || ::chdir(folder_.c_str()) == 0) {
            ::execve(file_.c_str(), word_pointers_.data(), variable_pointers_.data());
        }
    }

private:
    std::vector<std::string> words_;
    std::vector<std::string> variables_;
    Path folder_;
    Path file_ = find_program(words_.at(0));
    std::vector<char*> word_pointers_ = pointers_to(words_);
    std::vector<char*> variable_pointers_ = pointers_to(variables_);
};

/// A handler of the parent must not run in the child, which shares its memory.
void restore_signals() {
    for (int signal = 1; signal < NSIG; ++signal) {
        struct sigaction action {};
        if (::sigaction(signal, nullptr, &action) == 0 && action.sa_handler != SIG_IGN &&
            action.sa_handler != SIG_DFL) {
            action = {};
            ::sigaction(signal, &action, nullptr);
        }
    }
    sigset_t none;
    sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
}

/// The child writes its `errno` to `failures` if it cannot become the program.
[[gnu::noinline]] int start(const Executable& program, int output, int errors, ProcessGroup group,
                            int failures) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"  // On macOS, where it is a plain `fork`.
    const int child = ::vfork();                            // NOLINT(bugprone-unsafe-functions)
#pragma GCC diagnostic pop
    if (child == 0) {
        restore_signals();
        if (::dup2(output, STDOUT_FILENO) >= 0 && ::dup2(errors, STDERR_FILENO) >= 0 &&
            ::dup2(::open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) >= 0 &&
            (group == ProcessGroup::Ours || ::setpgid(0, 0) == 0)) {
            program.execute();
        }
        std::ignore = ::write(failures, &errno, sizeof errno);
        ::_exit(EXIT_FAILURE);
    }
    return child;
}

}  // namespace

bool read_some(int descriptor, std::string& text) {
    std::array<char, 1 << 16> buffer;
    const auto count = ::read(descriptor, buffer.data(), buffer.size());
    if (count > 0) {
        text.append(buffer.data(), static_cast<std::size_t>(count));
    }
    return count > 0 || (count < 0 && (errno == EINTR || errno == EAGAIN));
}

Pipe::Pipe() {
    std::array<int, 2> ends{};
    if (!open_pipe(ends)) {
        throw_system_error("cannot make a pipe");
    }
    reader = Descriptor(ends[0]);
    writer = Descriptor(ends[1]);
}

int spawn(const std::vector<std::string>& command, const ProcessOptions& options, int output, int errors,
          ProcessGroup group) {
    const Executable program(command, options);
    Pipe failures;
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    ::pthread_sigmask(SIG_SETMASK, &all, &before);
    const int child = start(program, output, errors, group, failures.writer.number());
    int failure = child < 0 ? errno : 0;
    failures.writer.close();
    std::ignore = ::read(failures.reader.number(), &failure, sizeof failure);
    ::pthread_sigmask(SIG_SETMASK, &before, nullptr);
    if (failure != 0) {
        if (child > 0) {
            wait_for(child);
        }
        errno = failure;
        throw_system_error("cannot start " + command[0]);
    }
    return child;
}

void become(const std::vector<std::string>& command, const ProcessOptions& options) {
    const Executable program(command, options);
    const auto what = "cannot start " + command[0];
    program.execute();
    throw_system_error(what);
}

int wait_for(int child) {
    int status = 0;
    while (::waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) {
            throw_system_error("cannot wait for a process");
        }
    }
    return shell_status(status);
}

int shell_status(int status) {
    return WIFEXITED(status) ? WEXITSTATUS(status) : signalled_status + WTERMSIG(status);
}

}  // namespace testtrace
