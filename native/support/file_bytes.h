// Files are read, not mapped: a mapping kills the process if a build cuts the file short meanwhile.
#pragma once

#include <cstdio>
#include <memory>

#include "support/files.h"

namespace testtrace {

/// Reads a regular file from front to back. Throws Error if it cannot be opened, or shrinks meanwhile.
class FileReader {
public:
    explicit FileReader(Path path);

    [[nodiscard]] std::uintmax_t bytes_left() const { return left_; }

    /// Fills as much of `buffer` as the file allows, and returns that part.
    std::string_view read(std::span<char> buffer);

private:
    struct Close {
        void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
    };

    Path path_;
    std::uintmax_t left_ = 0;
    std::unique_ptr<std::FILE, Close> file_;
};

/// A whole file. Throws as FileReader does.
std::string read_file(const Path& path);

}  // namespace testtrace
