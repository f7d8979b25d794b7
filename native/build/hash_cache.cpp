#include "build/hash_cache.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "support/cache_folder.h"
#include "support/cursor.h"
#include "support/file_bytes.h"

namespace testtrace {
namespace {

/// Checkouts come and go, above all on build agents.
void remove_stale_caches(const Path& folder) {
    constexpr std::chrono::days lifetime(30);
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.last_write_time() < std::filesystem::file_time_type::clock::now() - lifetime) {
            remove(entry.path());
        }
    }
}

}  // namespace

HashCache::HashCache(const Path& root) {
    try {
        file_ = cache_folder() / "hashes" / fmt::format("{:016x}", hash_of(to_text(root)));
        const auto bytes = read_file(file_);
        const Source source{"", bytes};
        Cursor in(source, bytes);
        const Hash checksum = in.u64();
        for (const bool is_sound = checksum == hash_of(in.rest()); is_sound && !in.done();) {
            entries_.push_back({in.u64(), in.u64()});
        }
    } catch (const std::runtime_error&) {
        entries_.clear();
    }
}

std::optional<Hash> HashCache::find(Hash stamp) const {
    const auto found = std::ranges::lower_bound(entries_, stamp, {}, &Entry::stamp);
    return found != entries_.end() && found->stamp == stamp ? std::optional(found->content) : std::nullopt;
}

void HashCache::keep(std::vector<Entry> entries) const try {
    std::ranges::sort(entries);
    if (entries == entries_) {
        return;
    }
    std::string bytes(sizeof(Hash) + std::span(entries).size_bytes(), '\0');
    std::ranges::copy(std::as_bytes(std::span(entries)),
                      std::as_writable_bytes(std::span(bytes)).begin() + sizeof(Hash));
    const Hash checksum = hash_of(std::string_view(bytes).substr(sizeof(Hash)));
    std::memcpy(bytes.data(), &checksum, sizeof checksum);
    replace_file(file_, bytes);
    remove_stale_caches(file_.parent_path());
} catch (const std::runtime_error&) {
    return;
}

}  // namespace testtrace
