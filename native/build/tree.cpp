#include "build/tree.h"

#include <array>
#include <set>
#include <utility>

#include "build/hash_cache.h"
#include "support/error.h"
#include "support/file_bytes.h"
#include "support/parallel.h"
#include "support/text.h"

namespace testtrace {
namespace {

namespace fs = std::filesystem;

struct Walk {
    std::span<const std::string_view> skipped_folders;
    std::set<Path> followed_links;
    std::vector<std::string> found;

    void visit(const Path& folder, const std::string& prefix) {
        std::error_code failure;
        const fs::directory_iterator entries(folder, failure);
        if (failure) {
            throw Error(to_text(folder), failure.message());
        }
        for (const auto& entry : entries) {
            const auto name = to_text(entry.path().filename());
            if (entry.is_regular_file(failure)) {
                found.push_back(prefix + name);
            } else if (entry.is_directory(failure) && !matches_any(skipped_folders, name) &&
                       (!entry.is_symlink() || followed_links.insert(fs::canonical(entry)).second)) {
                visit(entry, prefix + name + "/");
            }
        }
    }
};

/// Whether these bytes start a baseline, under whatever name it was copied.
bool is_baseline(std::string_view bytes) {
    constexpr std::size_t room_for_mark_and_blanks = 16;
    return contains(bytes.substr(0, room_for_mark_and_blanks + baseline_signature.size()),
                    baseline_signature);
}

std::optional<Hash> hash_input(const Path& path) {
    try {
        return hash_file(path);
    } catch (const Error&) {
        std::error_code ignored;
        return fs::is_regular_file(path, ignored) ? std::optional(unknown_content) : std::nullopt;
    }
}

}  // namespace

std::vector<std::string> list_files(const Path& root, std::span<const std::string_view> skipped_folders) {
    Walk walk{skipped_folders};
    walk.visit(root, "");
    std::ranges::sort(walk.found);
    return std::move(walk.found);
}

Exclusions::Exclusions(const Path& root, std::span<const Path> excluded) {
    for (const auto& one : excluded) {
        places_.push_back(to_text(fs::proximate(one, root)));
    }
}

bool Exclusions::has(std::string_view path) const {
    return std::ranges::any_of(places_, [&](const std::string& place) {
        return path.starts_with(place) && (path.size() == place.size() || path[place.size()] == '/');
    });
}

std::optional<Hash> hash_file(const Path& path) {
    FileReader reader(path);
    std::array<char, 0x10000>
        buffer;  // NOLINT(*-member-init): clearing it would cost more than most files do.
    auto first = reader.read(buffer);
    if (is_baseline(first)) {
        return std::nullopt;
    }
    return hash_of_pieces([&] { return first.empty() ? reader.read(buffer) : std::exchange(first, {}); });
}

std::vector<HashedFile> hash_files(const Path& root, std::vector<std::string> paths) {
    const HashCache cache(root);
    std::vector<std::optional<Hash>> stamps(paths.size());
    std::vector<std::optional<Hash>> hashes(paths.size());
    parallel_for(paths.size(), [&](std::size_t index) {
        if (is_left_by_test_run(paths[index])) {
            return;
        }
        const auto path = root / to_path(paths[index]);
        const auto stamp = stamps[index] = stamp_of(path);
        const auto known = stamp ? cache.find(*stamp) : std::nullopt;
        hashes[index] = known ? known : hash_input(path);
    });
    std::vector<HashedFile> files;
    std::vector<HashCache::Entry> entries;
    for (std::size_t index = 0; index < paths.size(); ++index) {
        if (const auto hash = hashes[index]) {
            files.push_back({std::move(paths[index]), *hash});
            if (const auto stamp = stamps[index]; stamp && hash != unknown_content) {
                entries.push_back({*stamp, *hash});
            }
        }
    }
    // A lone file would displace what is kept for the folder around it.
    if (entries.size() > 1) {
        cache.keep(std::move(entries));
    }
    return files;
}

bool is_left_by_test_run(std::string_view path) {
    return path.starts_with("TestResults/") || contains(path, "/TestResults/") ||
           matches_any({"*.received.*", "nunit_random_seed.tmp", "InternalTrace.*.log",
                        "CoverletSourceRootsMapping*", ".msCoverage*", "msbuild.binlog", "*.testtrace-draft"},
                       file_name(path));
}

}  // namespace testtrace
