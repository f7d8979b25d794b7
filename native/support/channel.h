#pragma once

#include <string>
#include <string_view>

#include "support/socket.h"

namespace testtrace {

/// One connection, which a child process makes to a free port of the loopback address. No call blocks.
class Channel {
public:
    /// Throws Error if it cannot listen.
    Channel() : listener_(listen_on_loopback(port_)) {}

    [[nodiscard]] int port() const { return port_; }

    /// What to wait for before the next `transfer`.
    [[nodiscard]] const Socket& socket() const { return listener_.is_open() ? listener_ : socket_; }
    [[nodiscard]] bool has_to_send() const { return socket_.is_open() && !unsent_.empty(); }

    void send(std::string_view bytes) { unsent_ += bytes; }
    /// Accepts, sends and receives as far as that can be done at once.
    void transfer();
    /// The reader removes what it has used.
    [[nodiscard]] std::string& received() { return received_; }

private:
    int port_ = 0;
    Socket listener_;
    Socket socket_;
    std::string unsent_;
    std::string received_;
};

}  // namespace testtrace
