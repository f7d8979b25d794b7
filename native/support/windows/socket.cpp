#include "support/socket.h"

#include <winsock2.h>

#include <array>

#include "support/windows/win32.h"

namespace testtrace {
namespace {

SOCKET socket_of(const Socket& socket) {
    return static_cast<SOCKET>(socket.number());
}

Socket configured(SOCKET socket) {
    if (socket != INVALID_SOCKET) {
        u_long on = 1;
        ::ioctlsocket(socket, static_cast<long>(FIONBIO), &on);
        ::setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, reinterpret_cast<const char*>(&on), sizeof on);
    }
    return Socket(static_cast<Handle>(socket));
}

}  // namespace

void close_socket(Handle handle) {
    ::closesocket(static_cast<SOCKET>(handle));
}

Socket listen_on_loopback(int& port) {
    WSADATA ignored;
    ::WSAStartup(MAKEWORD(2, 2), &ignored);
    auto listener = configured(::socket(AF_INET, SOCK_STREAM, 0));
    sockaddr_in address{.sin_family = AF_INET};
    address.sin_addr.s_addr = ::htonl(INADDR_LOOPBACK);
    auto* general = reinterpret_cast<sockaddr*>(&address);
    int size = sizeof address;
    if (::bind(socket_of(listener), general, size) != 0 || ::listen(socket_of(listener), 1) != 0 ||
        ::getsockname(socket_of(listener), general, &size) != 0) {
        throw_system_error("cannot listen on 127.0.0.1");
    }
    port = ::ntohs(address.sin_port);
    return listener;
}

Socket accept_connection(const Socket& listener) {
    return configured(::accept(socket_of(listener), nullptr, nullptr));
}

void send_some(const Socket& socket, std::string& bytes) {
    if (const int sent = ::send(socket_of(socket), bytes.data(), static_cast<int>(bytes.size()), 0);
        sent >= 0) {
        bytes.erase(0, static_cast<std::size_t>(sent));
    } else if (::WSAGetLastError() != WSAEWOULDBLOCK) {
        bytes.clear();
    }
}

void receive_some(Socket& socket, std::string& bytes) {
    std::array<char, 1 << 16> buffer;
    if (const int count = ::recv(socket_of(socket), buffer.data(), buffer.size(), 0); count > 0) {
        bytes.append(buffer.data(), static_cast<std::size_t>(count));
    } else if (count == 0 || ::WSAGetLastError() != WSAEWOULDBLOCK) {
        socket.close();
    }
}

}  // namespace testtrace
