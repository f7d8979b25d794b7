#include "support/channel.h"

namespace testtrace {

void Channel::transfer() {
    if (listener_.is_open()) {
        socket_ = accept_connection(listener_);
    }
    if (socket_.is_open()) {
        listener_.close();
        if (!unsent_.empty()) {
            send_some(socket_, unsent_);
        }
        receive_some(socket_, received_);
    }
}

}  // namespace testtrace
