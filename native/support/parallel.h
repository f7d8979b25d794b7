#pragma once

#include <cstddef>
#include <functional>

namespace testtrace {

/// How many threads `parallel_for` uses at most.
std::size_t worker_count();

/// Calls `work(index, worker)` for each index below `count`, on several threads. No two calls that overlap
/// share a `worker`, which is below `worker_count()`. If calls throw, the one with the lowest index is
/// rethrown. No thread outlives the call.
void parallel_for(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work);
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace testtrace
