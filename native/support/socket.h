// The system calls under channel.h. None of them blocks.
#pragma once

#include <string>

#include "support/descriptor.h"

namespace testtrace {

void close_socket(Handle handle);
using Socket = Owned<close_socket>;

/// Takes a free port of 127.0.0.1. Throws Error.
Socket listen_on_loopback(int& port);

/// Not open if nobody has connected yet.
Socket accept_connection(const Socket& listener);

/// Removes from `bytes` what was sent, or everything if the other side is gone.
void send_some(const Socket& socket, std::string& bytes);

/// Appends what has arrived, and closes at the end of the stream.
void receive_some(Socket& socket, std::string& bytes);

}  // namespace testtrace
