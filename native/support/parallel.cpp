#include "support/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

namespace testtrace {

std::size_t worker_count() {
    // The work is short, and MSBuild runs several projects at once.
    constexpr unsigned most = 8;
    return std::clamp(std::thread::hardware_concurrency(), 1U, most);
}

void parallel_for(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    std::vector<std::exception_ptr> failures(count);
    const auto drain = [&](std::size_t worker) {
        for (std::size_t index = next++; index < count; index = next++) {
            try {
                work(index, worker);
            } catch (...) {
                failures[index] = std::current_exception();
            }
        }
    };
    {
        std::vector<std::jthread> threads;
        for (std::size_t worker = 1; worker < std::min(count, worker_count()); ++worker) {
            threads.emplace_back(drain, worker);
        }
        drain(0);
    }
    for (const auto& failure : failures) {
        if (failure) {
            std::rethrow_exception(failure);
        }
    }
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
    parallel_for(count, [&](std::size_t index, std::size_t /*worker*/) { work(index); });
}

}  // namespace testtrace
