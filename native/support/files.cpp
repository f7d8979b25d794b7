#include "support/files.h"

#include "support/error.h"

namespace testtrace {

Path to_path(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

std::string to_text(const Path& path) {
    const auto text = path.generic_u8string();
    return {text.begin(), text.end()};
}

void replace_file(const Path& path, std::span<const std::string_view> parts) {
    std::error_code failure;
    // Renaming onto a symbolic link would replace the link, and leave its target stale.
    const Path target = std::filesystem::weakly_canonical(std::filesystem::absolute(path), failure);
    if (!failure) {
        std::filesystem::create_directories(target.parent_path(), failure);
    }
    if (failure) {
        throw Error(to_text(path), failure.message());
    }
    if (const auto status = std::filesystem::status(target); exists(status) && !is_regular_file(status)) {
        throw Error(to_text(path), "is not a regular file");
    }
    replace_through_draft(target, parts);
}

void replace_file(const Path& path, std::string_view content) {
    replace_file(path, std::span(&content, 1));
}

}  // namespace testtrace
