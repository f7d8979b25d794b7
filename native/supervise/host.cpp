#include "supervise/host.h"

#include "supervise/evidence.h"
#include "support/error.h"
#include "support/process_table.h"

namespace testtrace {

using Clock = std::chrono::steady_clock;

Host::Host(Launch launch, Evidence evidence)
    : launch_(std::move(launch)),
      evidence_(evidence),
      protocol_(launch_.runner == Runner::VSTest ? vstest_protocol(launch_) : platform_protocol(launch_)),
      child_(command(), process_options()) {
    ask(protocol_->greeting());
}

std::vector<std::string> Host::command() const {
    auto words = launch_.command;
    std::ranges::move(protocol_->arguments(std::to_string(channel_.port()), scratch_.path()),
                      std::back_inserter(words));
    return words;
}

ProcessOptions Host::process_options() const {
    auto options = launch_.process;
    if (evidence_ >= Evidence::Trail) {
        std::ranges::move(trail_variables(scratch_.path()), std::back_inserter(options.environment));
    }
    if (evidence_ >= Evidence::Stacks) {
        std::ranges::move(stack_variables(scratch_.path()), std::back_inserter(options.environment));
    }
    return options;
}

void Host::ask(std::string request) {
    if (requests_.empty()) {
        channel_.send(request);
    }
    requests_.push_back(std::move(request));
}

std::vector<Event> Host::next_events(std::chrono::milliseconds longest) {
    const bool had_ended = child_.status().has_value();
    const bool has_news = child_.wait(had_ended ? std::chrono::milliseconds() : longest, &channel_);
    const auto unread = channel_.received().size();
    channel_.transfer();
    // What the process left behind may go on writing, so only the socket can hold this up for long.
    drains_ += had_ended && unread == channel_.received().size() ? 1 : 0;
    constexpr int most_drains = 32;
    is_drained_ = had_ended && (!has_news || drains_ > most_drains);

    std::vector<Event> events;
    std::string_view rest = channel_.received();
    try {
        while (protocol_->read(rest, events)) {
        }
    } catch (const std::exception& error) {
        throw Error("the test process sent what is not in the runner's protocol", error.what());
    }
    channel_.received().erase(0, channel_.received().size() - rest.size());
    for (const auto& event : events) {
        const bool is_answer =
            event.kind == Event::Greeted || event.kind == Event::Listed || event.kind == Event::Finished;
        if (is_answer && !requests_.empty()) {
            requests_.pop_front();
            channel_.send(requests_.empty() ? "" : requests_.front());
        }
    }
    return events;
}

void Host::dismiss(Seconds limit) {
    ask(protocol_->farewell());
    for (const auto start = Clock::now();
         !status() && (limit == Seconds() || Clock::now() - start < limit);) {
        next_events();
    }
}

int Host::test_process() const {
    if (!launch_.delegates || child_.id() == 0) {
        return child_.id();
    }
    const auto children = children_of(child_.id());
    return children.empty() ? 0 : children.back();
}

std::vector<std::string> Host::trail() const {
    return read_trail(scratch_.path());
}

std::vector<std::vector<std::string>> Host::stacks() {
    const int process = test_process();
    if (evidence_ < Evidence::Stacks || process == 0 || !send_abort(process)) {
        return {};
    }
    constexpr Seconds longest(15);
    for (const auto start = Clock::now(); Clock::now() - start < longest;) {
        const bool is_over = status() || has_given_up_stacks(output());
        if (auto threads = read_stacks(scratch_.path(), process); !threads.empty() || is_over) {
            return threads;
        }
        next_events();
    }
    return {};
}

}  // namespace testtrace
