#pragma once

#include <cstdio>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "support/descriptor.h"

namespace testtrace {

using Path = std::filesystem::path;

/// Text is UTF-8 throughout. These two are the only conversions to and from the platform's paths.
Path to_path(std::string_view text);
std::string to_text(const Path& path);

/// The file hinders no writer, and no child process inherits it. Throws Error.
std::FILE* open_to_read(const Path& path);

/// Writes `parts` one after another, creating folders as needed. Readers see the old file or the new one,
/// and a failure throws Error and leaves the old one.
void replace_file(const Path& path, std::span<const std::string_view> parts);
void replace_file(const Path& path, std::string_view content);

/// The system's part of that. One name serves for all drafts of a folder, so that writers which are killed
/// leave one behind at most.
void replace_through_draft(const Path& target, std::span<const std::string_view> parts);

/// Excludes other threads and processes that lock the same folder. It leaves no file behind, and the
/// system releases it if the process dies.
class FolderLock {
public:
    explicit FolderLock(const Path& folder);
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

private:
    Descriptor lock_;
};

}  // namespace testtrace
