#include "support/files.h"

#include <fcntl.h>
#include <sys/file.h>

#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

#include "support/error.h"

namespace testtrace {
namespace {

[[noreturn]] void fail(const Path& path, int number) {
    throw Error(to_text(path), std::generic_category().message(number));
}

int open_to_read(const Path& path) {
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        fail(path, errno);
    }
    return descriptor;
}

}  // namespace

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
        fail(path, failure.value());
    }
    if (const auto status = std::filesystem::status(target); exists(status) && !is_regular_file(status)) {
        throw Error(to_text(path), "is not a regular file");
    }
    const Path draft = Path(target).concat("." + std::to_string(std::random_device()()) + ".testtrace-draft");
    std::ofstream stream(draft, std::ios::binary);
    for (const auto part : parts) {
        stream << part;
    }
    stream.close();
    if (stream) {
        std::filesystem::rename(draft, target, failure);
    } else {
        failure.assign(errno != 0 ? errno : EIO, std::generic_category());
    }
    if (failure) {
        const int number = failure.value();
        std::filesystem::remove(draft, failure);
        fail(path, number);
    }
}

void replace_file(const Path& path, std::string_view content) {
    replace_file(path, std::span(&content, 1));
}

FolderLock::FolderLock(const Path& folder) : descriptor_(open_to_read(folder)) {
    while (::flock(descriptor_, LOCK_EX) != 0) {
        if (const int number = errno; number != EINTR) {
            ::close(descriptor_);
            fail(folder, number);
        }
    }
}

FolderLock::~FolderLock() {
    ::close(descriptor_);
}

}  // namespace testtrace
