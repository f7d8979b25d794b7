// Listing and hashing files.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "support/files.h"
#include "support/hash.h"

namespace testtrace {

struct HashedFile {
    std::string path;  ///< Relative, with forward slashes.
    Hash hash = 0;
};

/// Stands for content that could not be read, and equals nothing, not even itself.
inline constexpr Hash unknown_content = 0;

/// The files under `root`, as sorted relative paths, without those in folders that match `skipped_folders`.
/// Throws Error if a folder cannot be listed.
std::vector<std::string> list_files(const Path& root, std::span<const std::string_view> skipped_folders = {});

/// Holds only a small piece of the file in memory. Nothing for a baseline. Throws Error if it cannot be read.
std::optional<Hash> hash_file(const Path& path);

/// Hashes files in parallel, or finds them in the HashCache. Left out are those that do not exist, what test
/// runs leave behind, and baselines.
std::vector<HashedFile> hash_files(const Path& root, std::vector<std::string> paths);

/// Whether test runs and coverage tools leave such a file behind.
bool is_left_by_test_run(std::string_view path);

/// The first bytes of every baseline.
inline constexpr std::string_view baseline_signature = R"({"format":"testtrace-baseline",)";

inline std::string_view file_name(std::string_view path) {
    return path.substr(path.rfind('/') + 1);
}

/// Without the final slash. Empty at the top.
inline std::string_view folder_of(std::string_view path) {
    return path.substr(0, path.rfind('/') == std::string_view::npos ? 0 : path.rfind('/'));
}

inline std::string_view stem_of(std::string_view path) {
    return file_name(path).substr(0, file_name(path).rfind('.'));
}

/// Files and folders to leave out of those under a root.
class Exclusions {
public:
    Exclusions(const Path& root, std::span<const Path> excluded);

    /// Whether a path, relative to the root, is or lies under one of them.
    [[nodiscard]] bool has(std::string_view path) const;

private:
    std::vector<std::string> places_;
};

}  // namespace testtrace
