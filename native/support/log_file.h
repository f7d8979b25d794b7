#pragma once

#include <string_view>

#include "support/descriptor.h"
#include "support/files.h"

namespace testtrace {

/// A file that only grows. Nothing is buffered, so a process that is killed loses nothing.
class LogFile {
public:
    /// Creates the file if need be. Throws Error.
    explicit LogFile(const Path& path);

    /// Whether no other LogFile holds the lock. It lasts as long as this object, and hinders no reader.
    [[nodiscard]] bool try_lock() const;

    /// Returns whether all was written.
    [[nodiscard]] bool append(std::string_view bytes) const;

private:
    Descriptor file_;
};

}  // namespace testtrace
