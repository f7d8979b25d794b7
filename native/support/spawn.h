// The system calls under process.h and child.h.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "support/process.h"

namespace testtrace {

/// Throws Error with `what` and the system's reason for the last call's failure.
[[noreturn]] void throw_system_error(const std::string& what);

/// An open file, pipe or socket.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor() { close(); }

    /// Negative once it is closed, which `poll` takes as "skip this one".
    [[nodiscard]] int number() const { return number_; }
    [[nodiscard]] bool is_open() const { return number_ >= 0; }
    void close();

    /// Appends what one read gives, and closes at the end of the stream.
    void read_into(std::string& text);

private:
    int number_;
};

struct Pipe {
    Pipe();

    Descriptor reader;
    Descriptor writer;
};

enum class ProcessGroup : bool { Ours, Own };

/// Starts a program with no input, and returns its id. Throws Error if it cannot be started.
int spawn(std::vector<std::string> command, const ProcessOptions& options, int output, int errors,
          ProcessGroup group);

/// A status from `waitpid`, as in ProcessResult.
int shell_status(int status);

}  // namespace testtrace
