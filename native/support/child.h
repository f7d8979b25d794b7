// A process that cannot outlive its owner, nor can anything that it starts.
//
// Between us and the program stands a keeper: a fork of this process, in a session of its own, which adopts
// whatever the program orphans. It holds one end of a pipe. When our end closes, because we are done or
// because we were killed, the keeper kills all that is below it.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "support/spawn.h"

namespace testtrace {

class Child {
public:
    /// A program that cannot be started says so in its output, and has status 127.
    Child(const std::vector<std::string>& command, const ProcessOptions& options);
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    /// Returns when all of its processes are gone.
    ~Child();

    /// Waits until the program writes or ends, or `other` has one of `events`, or the time is over. Returns
    /// whether any of that happened. Throws Interrupted.
    bool wait(std::chrono::milliseconds longest, int other = -1, short events = 0);

    /// As in ProcessResult, once the program has ended.
    [[nodiscard]] std::optional<int> status() const;
    /// Both streams. Of a flood, only the last megabyte or so.
    [[nodiscard]] const std::string& output() const { return output_; }
    /// Zero until the program has started.
    [[nodiscard]] int id() const;

private:
    [[nodiscard]] std::optional<int> reported(std::size_t index) const;

    int keeper_ = 0;
    Descriptor leash_;
    Descriptor output_pipe_;
    Descriptor report_pipe_;
    std::string output_;
    std::string report_;  ///< The bytes of two numbers: the program's id, and later its status.
};

/// The living processes whose parent is `process`.
std::vector<int> children_of(int process, bool with_dying = false);

}  // namespace testtrace
