#include "support/file_stamp.h"

#include <sys/stat.h>

#include <algorithm>
#include <ctime>

namespace testtrace {

std::optional<Hash> stamp_of(const Path& file) {
    struct stat status {};
    if (::stat(file.c_str(), &status) != 0 ||
        std::max(status.st_mtime, status.st_ctime) > std::time(nullptr) - seconds_to_settle) {
        return std::nullopt;
    }
    return hash_all(0, file.native(), status.st_dev, status.st_ino, status.st_size, status.st_mtime,
                    status.st_ctime);
}

}  // namespace testtrace
