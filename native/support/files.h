#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace testtrace {

using Path = std::filesystem::path;

/// Text is UTF-8 throughout. These two are the only conversions to and from the platform's paths.
Path to_path(std::string_view text);
std::string to_text(const Path& path);

/// Writes `parts` one after another, creating folders as needed. Readers see the old file or the new one,
/// and a failure throws Error and leaves the old one.
void replace_file(const Path& path, std::span<const std::string_view> parts);
void replace_file(const Path& path, std::string_view content);

/// Excludes other threads and processes that lock the same folder. It leaves no file behind, and the
/// system releases it if the process dies.
class FolderLock {
public:
    explicit FolderLock(const Path& folder);
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

private:
    int descriptor_;
};

}  // namespace testtrace
