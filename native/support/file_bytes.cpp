#include "support/file_bytes.h"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "support/error.h"

namespace testtrace {

FileReader::FileReader(Path path) : path_(std::move(path)) {
    // This also refuses a named pipe, where opening would wait for a writer.
    std::error_code failure;
    left_ = file_size(path_, failure);
    if (failure) {
        throw Error(to_text(path_), failure.message());
    }
    file_.reset(open_to_read(path_));
    static_cast<void>(std::setvbuf(file_.get(), nullptr, _IONBF, 0));
}

std::string_view FileReader::read(std::span<char> buffer) {
    const auto size = static_cast<std::size_t>(std::min<std::uintmax_t>(buffer.size(), left_));
    if (std::fread(buffer.data(), 1, size, file_.get()) != size) {
        throw Error(to_text(path_), std::feof(file_.get()) != 0 ? "it was cut short while it was being read"
                                                                : std::generic_category().message(errno));
    }
    left_ -= size;
    return {buffer.data(), size};
}

std::string read_file(const Path& path) {
    FileReader reader(path);
    std::string bytes(static_cast<std::size_t>(reader.bytes_left()), '\0');
    reader.read(bytes);
    return bytes;
}

}  // namespace testtrace
