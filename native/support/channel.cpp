#include "support/channel.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

#include <cerrno>

namespace testtrace {

Channel::Channel() : listener_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)) {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    auto* general = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    if (::bind(listener_.number(), general, size) != 0 || ::listen(listener_.number(), 1) != 0 ||
        ::getsockname(listener_.number(), general, &size) != 0) {
        throw_system_error("cannot listen on 127.0.0.1");
    }
    port_ = ntohs(address.sin_port);
}

short Channel::events() const {
    return socket_.is_open() && !unsent_.empty() ? POLLIN | POLLOUT : POLLIN;
}

void Channel::transfer() {
    if (listener_.is_open()) {
        socket_ = Descriptor(::accept4(listener_.number(), nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK));
        if (socket_.is_open()) {
            listener_.close();
            const int on = 1;
            ::setsockopt(socket_.number(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
        }
    }
    if (!socket_.is_open()) {
        return;
    }
    if (!unsent_.empty()) {
        const auto sent = ::send(socket_.number(), unsent_.data(), unsent_.size(), MSG_NOSIGNAL);
        if (sent >= 0) {
            unsent_.erase(0, static_cast<std::size_t>(sent));
        } else if (errno != EAGAIN && errno != EINTR) {
            unsent_.clear();
        }
    }
    socket_.read_into(received_);
}

}  // namespace testtrace
