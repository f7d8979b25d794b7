// The program starts inside a job object, as does all that it starts. The system kills them when the job is
// closed, because we are done or because we were killed.
#include "support/child.h"

#include <winsock2.h>

#include "support/error.h"
#include "support/interruption.h"
#include "support/windows/spawn.h"

namespace testtrace {
namespace {

bool can_transfer(const Channel& channel, DWORD milliseconds) {
    WSAPOLLFD socket{static_cast<SOCKET>(channel.socket().number()),
                     static_cast<SHORT>(channel.has_to_send() ? POLLIN | POLLOUT : POLLIN), 0};
    return ::WSAPoll(&socket, 1, static_cast<int>(milliseconds)) > 0;
}

}  // namespace

struct Child::Keeper {
    Descriptor job = make_job();
    Pipe output;
    Descriptor process;
    std::optional<int> status;
};

Child::Child(const std::vector<std::string>& command, const ProcessOptions& options)
    : keeper_(std::make_unique<Keeper>()) {
    auto* output = handle_of(keeper_->output.writer);
    try {
        // A group of its own keeps Ctrl+C from it.
        keeper_->process = spawn(
            command, options, {{nullptr, output, output}, handle_of(keeper_->job), CREATE_NEW_PROCESS_GROUP});
    } catch (const Error& error) {
        output_ = error.what();
        keeper_->status = not_started;
    }
}

Child::~Child() {
    ::TerminateJobObject(handle_of(keeper_->job), EXIT_FAILURE);
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION count{};
    while (::QueryInformationJobObject(handle_of(keeper_->job), JobObjectBasicAccountingInformation, &count,
                                       sizeof count, nullptr) != 0 &&
           count.ActiveProcesses > 0) {
        ::Sleep(1);
    }
}

bool Child::await_news(std::chrono::milliseconds longest, const Channel* channel) {
    const auto end = std::chrono::steady_clock::now() + longest;
    for (DWORD pause = 0;; pause = pipe_interval_ms) {
        bool has_news = false;
        if (channel != nullptr && channel->socket().is_open()) {
            has_news = can_transfer(*channel, pause);
        } else {
            ::Sleep(pause);
        }
        if (!keeper_->status) {
            keeper_->status = wait_for(keeper_->process, 0);
            has_news |= keeper_->status.has_value();
        }
        has_news |= keeper_->output.read_into(output_);
        if (has_news || is_interrupted || std::chrono::steady_clock::now() >= end) {
            return has_news;
        }
    }
}

int Child::id() const {
    return keeper_->process.is_open() ? static_cast<int>(::GetProcessId(handle_of(keeper_->process))) : 0;
}

std::optional<int> Child::status() const {
    return keeper_->status;
}

}  // namespace testtrace
