#include "runners/scratch.h"

#include <chrono>
#include <functional>
#include <string>

namespace testtrace {

Path write_scratch_file(const Path& folder, std::string_view suffix, std::string_view content) {
    Path file = folder / std::to_string(std::hash<std::string_view>()(content)).append(suffix);
    replace_file(file, content);

    // Another run may be tidying the same folder, so a file that has vanished is no error.
    std::error_code vanished;
    const auto yesterday = std::filesystem::file_time_type::clock::now() - std::chrono::days(1);
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.last_write_time(vanished) < yesterday) {
            std::filesystem::remove(entry, vanished);
        }
    }
    return file;
}

}  // namespace testtrace
