#pragma once

#include <string>
#include <string_view>

#include "support/spawn.h"

namespace testtrace {

/// One connection, which a child process makes to a free port of the loopback address. No call blocks.
class Channel {
public:
    /// Throws Error if it cannot listen.
    Channel();

    [[nodiscard]] int port() const { return port_; }

    /// What `poll` should wait for before the next `transfer`.
    [[nodiscard]] int descriptor() const { return (listener_.is_open() ? listener_ : socket_).number(); }
    [[nodiscard]] short events() const;

    void send(std::string_view bytes) { unsent_ += bytes; }
    /// Accepts, sends and receives as far as that can be done at once.
    void transfer();
    /// The reader removes what it has used.
    [[nodiscard]] std::string& received() { return received_; }

private:
    Descriptor listener_;
    Descriptor socket_;
    int port_ = 0;
    std::string unsent_;
    std::string received_;
};

}  // namespace testtrace
