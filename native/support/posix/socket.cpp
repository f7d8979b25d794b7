#include "support/socket.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <cerrno>

#include "support/posix/spawn.h"

namespace testtrace {
namespace {

Socket configured(int number) {
    if (number >= 0) {
        ::fcntl(number, F_SETFD, FD_CLOEXEC);
        ::fcntl(number, F_SETFL, O_NONBLOCK);
        const int on = 1;
        ::setsockopt(number, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    }
    return Socket(number);
}

}  // namespace

void close_socket(Handle handle) {
    close_descriptor(handle);
}

Socket listen_on_loopback(int& port) {
    auto listener = configured(::socket(AF_INET, SOCK_STREAM, 0));
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    auto* general = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    if (::bind(listener.number(), general, size) != 0 || ::listen(listener.number(), 1) != 0 ||
        ::getsockname(listener.number(), general, &size) != 0) {
        throw_system_error("cannot listen on 127.0.0.1");
    }
    port = ntohs(address.sin_port);
    return listener;
}

Socket accept_connection(const Socket& listener) {
    return configured(::accept(listener.number(), nullptr, nullptr));
}

void send_some(const Socket& socket, std::string& bytes) {
    if (const auto sent = ::send(socket.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL); sent >= 0) {
        bytes.erase(0, static_cast<std::size_t>(sent));
    } else if (errno != EAGAIN && errno != EINTR) {
        bytes.clear();
    }
}

void receive_some(Socket& socket, std::string& bytes) {
    if (!read_some(socket.number(), bytes)) {
        socket.close();
    }
}

}  // namespace testtrace
