#pragma once

#include <map>
#include <mutex>
#include <optional>

namespace testtrace {

/// Works each value out once. Safe from many threads: those that want the same value wait for the first.
template <typename Key, typename Value>
class Memo {
public:
    /// If `compute` throws, the next caller tries again.
    template <typename Compute>
    const Value& get(const Key& key, Compute compute) {
        auto& entry = [&]() -> Entry& {
            const std::scoped_lock lock(mutex_);
            return entries_[key];
        }();
        const std::scoped_lock lock(entry.mutex);
        return entry.value ? *entry.value : entry.value.emplace(compute());
    }

private:
    struct Entry {
        std::mutex mutex;
        std::optional<Value> value;
    };

    std::mutex mutex_;
    std::map<Key, Entry> entries_;
};

}  // namespace testtrace
