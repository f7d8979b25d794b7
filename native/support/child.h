// A process that cannot outlive its owner, nor can anything that it starts.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "support/channel.h"
#include "support/process.h"

namespace testtrace {

class Child {
public:
    static constexpr int not_started = 127;

    /// A program that cannot be started says so in its output, and has the status `not_started`.
    Child(const std::vector<std::string>& command, const ProcessOptions& options);
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    /// Returns when all of its processes are gone.
    ~Child();

    /// Waits until the program writes or ends, or `channel` can transfer, or the time is over. Returns
    /// whether any of the former happened. Throws Interrupted.
    bool wait(std::chrono::milliseconds longest, const Channel* channel = nullptr);

    /// As in ProcessResult, once the program has ended.
    [[nodiscard]] std::optional<int> status() const;
    /// Both streams. Of a flood, only the last megabyte or so.
    [[nodiscard]] const std::string& output() const { return output_; }
    /// Zero until the program has started.
    [[nodiscard]] int id() const;

private:
    struct Keeper;

    /// The system's part of `wait`.
    bool await_news(std::chrono::milliseconds longest, const Channel* channel);

    std::unique_ptr<Keeper> keeper_;
    std::string output_;
};

}  // namespace testtrace
