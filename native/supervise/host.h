#pragma once

#include <deque>
#include <memory>

#include "supervise/protocol.h"
#include "support/channel.h"
#include "support/child.h"
#include "support/scratch_folder.h"

namespace testtrace {

/// What a process is set up to leave behind. Each level includes the one before, and costs more.
enum class Evidence : std::uint8_t {
    Output,
    Trail,   ///< The methods that it has entered.
    Stacks,  ///< Its threads' stacks, on request.
};

/// One test process. It lists its tests once at most, and runs tests once at most.
class Host {
public:
    Host(Launch launch, Evidence evidence);

    // Requests wait for their turn.
    void discover() { ask(protocol_->discovery()); }
    void run(std::span<const TestCase* const> tests) { ask(protocol_->run(tests)); }

    /// Waits for news, but not long.
    /// Throws Interrupted, and Error if the process does not keep to the protocol.
    std::vector<Event> next_events(std::chrono::milliseconds longest = std::chrono::milliseconds(50));

    /// Asks the process to end, and waits for that, at most for `limit` unless it is zero.
    void dismiss(Seconds limit);

    /// Set once the process has ended, and all that it sent has been read.
    [[nodiscard]] std::optional<int> status() const { return is_drained_ ? child_.status() : std::nullopt; }
    [[nodiscard]] const std::string& output() const { return child_.output(); }
    [[nodiscard]] Evidence evidence() const { return evidence_; }

    /// The process in which tests run. Zero if the host delegates to another, and there is none.
    [[nodiscard]] int test_process() const;

    /// The methods that were entered, in the order of their first calls. Needs Evidence::Trail.
    [[nodiscard]] std::vector<std::string> trail() const;
    /// The managed frames of each thread, innermost first. Needs Evidence::Stacks.
    /// The process is of no use afterwards.
    std::vector<std::vector<std::string>> stacks();

private:
    void ask(std::string request);
    [[nodiscard]] std::vector<std::string> command() const;
    [[nodiscard]] ProcessOptions process_options() const;

    Launch launch_;
    Evidence evidence_;
    std::unique_ptr<Protocol> protocol_;
    ScratchFolder scratch_;
    Channel channel_;
    Child child_;
    std::deque<std::string> requests_;  ///< The first has been sent.
    int drains_ = 0;                    ///< Reads since the process ended.
    bool is_drained_ = false;
};

}  // namespace testtrace
