#pragma once

#include "support/files.h"

namespace testtrace {

/// A new, private folder among the temporary files, which goes with this object.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    [[nodiscard]] const Path& path() const { return path_; }

private:
    Path path_;
};

}  // namespace testtrace
