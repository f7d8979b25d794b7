#include "support/spawn.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

#include "support/error.h"
#include "support/text.h"

namespace testtrace {
namespace {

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

void throw_system_error(const std::string& what) {
    throw Error(what, std::generic_category().message(errno));
}

void Descriptor::close() {
    if (is_open()) {
        ::close(std::exchange(number_, -1));
    }
}

void Descriptor::read_into(std::string& text) {
    std::array<char, 1 << 16> buffer;
    if (const auto count = ::read(number_, buffer.data(), buffer.size()); count > 0) {
        text.append(buffer.data(), static_cast<std::size_t>(count));
    } else if (count == 0 || (errno != EINTR && errno != EAGAIN)) {
        close();
    }
}

Pipe::Pipe() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
        throw_system_error("cannot make a pipe");
    }
    reader = Descriptor(ends[0]);
    writer = Descriptor(ends[1]);
}

int spawn(std::vector<std::string> command, const ProcessOptions& options, int output, int errors,
          ProcessGroup group) {
    auto variables = environment_with(options.environment);
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    ::posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    ::posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
    if (!options.folder.empty()) {
        ::posix_spawn_file_actions_addchdir_np(&actions, options.folder.c_str());
    }
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    ::posix_spawnattr_init(&attributes);
    ::posix_spawnattr_setsigmask(&attributes, &none);
    ::posix_spawnattr_setflags(&attributes, group == ProcessGroup::Own
                                                ? POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP
                                                : POSIX_SPAWN_SETSIGMASK);

    pid_t child = 0;
    const int failure = ::posix_spawnp(&child, command[0].c_str(), &actions, &attributes,
                                       pointers_to(command).data(), pointers_to(variables).data());
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&actions);
    if (failure != 0) {
        throw Error("cannot start " + command[0], std::generic_category().message(failure));
    }
    return child;
}

int shell_status(int status) {
    return WIFEXITED(status) ? WEXITSTATUS(status) : signalled_status + WTERMSIG(status);
}

}  // namespace testtrace
