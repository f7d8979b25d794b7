#include "supervise/supervisor.h"

#include <condition_variable>
#include <thread>

#include "supervise/investigation.h"
#include "supervise/plan.h"
#include "supervise/worker.h"
#include "support/interruption.h"

namespace testtrace {
namespace {

/// A module to list and start on, or one part of a module that has been listed.
struct Job {
    Ledger* ledger = nullptr;
    Entries tests;
};

class Supervisor {
public:
    Supervisor(std::span<Module> modules, const Capacity& capacity, Observer& observer)
        : capacity_(capacity) {
        for (auto& module : modules) {
            if (module.problems.empty()) {
                jobs_.push_back(
                    {&ledgers_.emplace_back(module, observer, observer_lock_, capacity.restarts)});
            }
        }
    }

    bool run() {
        std::vector<std::thread> threads(std::min(capacity_.processes, jobs_.size() * capacity_.parts));
        for (auto& thread : threads) {
            thread = std::thread([this] { serve(); });
        }
        std::ranges::for_each(threads, &std::thread::join);
        return !was_interrupted_;
    }

private:
    void serve() {
        std::unique_lock guard(lock_);
        while (true) {
            // A job that is under way may add others.
            changed_.wait(guard, [&] { return !jobs_.empty() || busy_ == 0; });
            if (jobs_.empty()) {
                return;
            }
            auto job = std::move(jobs_.front());
            jobs_.pop_front();
            ++busy_;
            guard.unlock();
            const bool is_done = perform(std::move(job));
            guard.lock();
            was_interrupted_ |= !is_done;
            --busy_;
            changed_.notify_all();
        }
    }

    /// Keeps the first part, for the process that is there already, and offers the others.
    Entries divide(Ledger& ledger) {
        auto parts = share_out(ledger.module(), capacity_.parts);
        const std::scoped_lock guard(lock_);
        for (; parts.size() > 1; parts.pop_back()) {
            jobs_.push_front({&ledger, std::move(parts.back())});
        }
        changed_.notify_all();
        return parts.empty() ? Entries() : std::move(parts.front());
    }

    bool perform(Job job) {
        auto& ledger = *job.ledger;
        try {
            throw_if_interrupted();
            Worker worker(ledger);
            if (job.tests.empty() && worker.discover()) {
                job.tests = divide(ledger);
            }
            const Try run = std::bind_front(&Worker::attempt, &worker);
            see_through(take_urgent(job.tests), ledger, run);
            see_through(std::move(job.tests), ledger, run);
        } catch (const Interrupted&) {
            return false;
        } catch (const std::exception& error) {
            ledger.add_problem(Code::RunnerError, error.what());
        }
        return true;
    }

    Capacity capacity_;
    std::mutex observer_lock_;
    std::deque<Ledger> ledgers_;

    std::mutex lock_;
    std::condition_variable changed_;
    std::deque<Job> jobs_;
    std::size_t busy_ = 0;
    bool was_interrupted_ = false;
};

}  // namespace

bool supervise(std::span<Module> modules, const Capacity& capacity, Observer& observer) {
    const bool is_complete = Supervisor(modules, capacity, observer).run();
    for (auto& module : modules) {
        for (auto& entry : module.tests) {
            if (entry.is_planned && !entry.result) {
                entry.result = {.message = is_complete ? "its process could not be supervised"
                                                       : "the run was interrupted"};
            }
        }
    }
    return is_complete;
}

}  // namespace testtrace
