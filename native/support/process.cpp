#include "support/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "support/error.h"
#include "support/text.h"

namespace testtrace {
namespace {

class Pipe {
public:
    Pipe() {
        if (::pipe2(ends_.data(), O_CLOEXEC) != 0) {
            throw Error("cannot make a pipe: " + std::generic_category().message(errno));
        }
    }
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe() {
        ::close(ends_[0]);
        close_writer();
    }

    [[nodiscard]] int reader() const { return ends_[0]; }
    [[nodiscard]] int writer() const { return ends_[1]; }
    void close_writer() {
        if (ends_[1] >= 0) {
            ::close(ends_[1]);
            ends_[1] = -1;
        }
    }

private:
    std::array<int, 2> ends_{};
};

/// Reads both pipes as data comes, since a child blocks when either is full.
void collect(const Pipe& output, const Pipe& errors, ProcessResult& result) {
    std::array<pollfd, 2> open{{{output.reader(), POLLIN, 0}, {errors.reader(), POLLIN, 0}}};
    std::array<char, 1 << 14> buffer{};
    while (open[0].fd >= 0 || open[1].fd >= 0) {
        if (::poll(open.data(), open.size(), -1) < 0) {
            continue;
        }
        for (auto& one : open) {
            if (one.revents == 0) {
                continue;
            }
            auto& text = one.fd == output.reader() ? result.output : result.errors;
            if (const auto count = ::read(one.fd, buffer.data(), buffer.size()); count > 0) {
                text.append(buffer.data(), static_cast<std::size_t>(count));
            } else if (count == 0 || errno != EINTR) {
                one.fd = -1;
            }
        }
    }
}

std::vector<std::string> environment_with(const std::vector<std::string>& edits) {
    std::vector<std::string> variables;
    for (char** variable = environ; *variable != nullptr; ++variable) {
        variables.emplace_back(*variable);
    }
    for (const auto& edit : edits) {
        const auto name = edit.substr(0, edit.find('=')) + "=*";
        std::erase_if(variables, [&](const std::string& one) { return matches_wildcard(name, one); });
        if (contains(edit, "=")) {
            variables.push_back(edit);
        }
    }
    return variables;
}

std::vector<char*> pointers_to(std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    return pointers;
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
    auto words = command;
    auto variables = environment_with(options.environment);
    Pipe output;
    Pipe errors;
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    ::posix_spawn_file_actions_adddup2(&actions, output.writer(), STDOUT_FILENO);
    ::posix_spawn_file_actions_adddup2(&actions, errors.writer(), STDERR_FILENO);
    if (!options.folder.empty()) {
        ::posix_spawn_file_actions_addchdir_np(&actions, options.folder.c_str());
    }
    pid_t child = 0;
    const int failure = ::posix_spawnp(&child, words[0].c_str(), &actions, nullptr, pointers_to(words).data(),
                                       pointers_to(variables).data());
    ::posix_spawn_file_actions_destroy(&actions);
    if (failure != 0) {
        throw Error("cannot start " + command[0] + ": " + std::generic_category().message(failure));
    }
    output.close_writer();
    errors.close_writer();

    ProcessResult result;
    collect(output, errors, result);
    int status = 0;
    while (::waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) {
            throw Error("cannot wait for " + command[0] + ": " + std::generic_category().message(errno));
        }
    }
    constexpr int signalled = 128;
    result.status = WIFEXITED(status) ? WEXITSTATUS(status) : signalled + WTERMSIG(status);
    return result;
}

}  // namespace testtrace
