#include "support/files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "support/error.h"
#include "support/log_file.h"
#include "support/scratch_folder.h"

namespace testtrace {
namespace {

Descriptor open_file(const Path& path, int flags) {
    Descriptor file(::open(path.c_str(), flags | O_CLOEXEC, 0666));
    if (!file.is_open()) {
        throw_system_error(path.native());
    }
    return file;
}

bool lock(int descriptor) {
    while (::flock(descriptor, LOCK_EX) != 0) {
        if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

bool still_has_name(int descriptor, const Path& path) {
    struct stat opened {};
    struct stat named {};
    return ::fstat(descriptor, &opened) == 0 && ::lstat(path.c_str(), &named) == 0 &&
           opened.st_ino == named.st_ino;
}

/// Creates and locks the file, or returns -1 with `errno` set. Its writer holds the lock for as long as the
/// file has this name, so one that can be locked was left by a process that died, and is removed.
int claim_draft(const Path& draft) {
    while (true) {
        int descriptor = ::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        const bool is_new = descriptor >= 0;
        if (!is_new && errno == EEXIST) {
            descriptor = ::open(draft.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW);
            if (descriptor < 0 && errno == ENOENT) {
                continue;
            }
        }
        if (descriptor < 0) {
            return -1;
        }
        // Where the file system has no locks, nobody removes a draft.
        const bool is_locked = lock(descriptor);
        const bool is_named = still_has_name(descriptor, draft);
        if (is_new && is_named) {
            return descriptor;
        }
        const bool is_stuck = is_named && (!is_locked || ::unlink(draft.c_str()) != 0);
        ::close(descriptor);
        if (is_stuck) {
            errno = EEXIST;
            return -1;
        }
    }
}

bool write_parts(int descriptor, std::span<const std::string_view> parts) {
    for (auto rest : parts) {
        while (!rest.empty()) {
            const auto count = ::write(descriptor, rest.data(), rest.size());
            if (count < 0 && errno != EINTR) {
                return false;
            }
            rest.remove_prefix(count < 0 ? 0 : static_cast<std::size_t>(count));
        }
    }
    // A network file system reports a full disk only when a descriptor is closed.
    return ::close(::fcntl(descriptor, F_DUPFD_CLOEXEC, 0)) == 0;
}

}  // namespace

void throw_system_error(const std::string& what) {
    throw Error(what, std::generic_category().message(errno));
}

void close_descriptor(Handle handle) {
    ::close(handle);
}

std::FILE* open_to_read(const Path& path) {
    auto* file = std::fopen(path.c_str(), "rbe");
    if (file == nullptr) {
        throw_system_error(path.native());
    }
    return file;
}

void replace_through_draft(const Path& target, std::span<const std::string_view> parts) {
    const Path draft = target.parent_path() / ("." + std::to_string(::geteuid()) + ".testtrace-draft");
    const Descriptor file(claim_draft(draft));
    if (!file.is_open()) {
        throw_system_error((errno == EEXIST ? draft : target).native());
    }
    if (!write_parts(file.number(), parts) || ::rename(draft.c_str(), target.c_str()) != 0) {
        const int number = errno;
        ::unlink(draft.c_str());
        errno = number;
        throw_system_error(target.native());
    }
}

// Without O_NONBLOCK, opening a named pipe would wait for a writer.
FolderLock::FolderLock(const Path& folder) : lock_(open_file(folder, O_RDONLY | O_NONBLOCK)) {
    if (!lock(lock_.number())) {
        throw_system_error(folder.native());
    }
}

FolderLock::~FolderLock() {
    ::flock(lock_.number(), LOCK_UN);
}

LogFile::LogFile(const Path& path) : file_(open_file(path, O_WRONLY | O_APPEND | O_CREAT)) {}

bool LogFile::try_lock() const {
    return ::flock(file_.number(), LOCK_EX | LOCK_NB) == 0;
}

bool LogFile::append(std::string_view bytes) const {
    return ::write(file_.number(), bytes.data(), bytes.size()) == std::ssize(bytes);
}

ScratchFolder::ScratchFolder() {
    auto name = to_text(std::filesystem::temp_directory_path() / "testtrace-XXXXXX");
    if (::mkdtemp(name.data()) == nullptr) {
        throw_system_error("cannot make the folder " + name);
    }
    path_ = to_path(name);
}

}  // namespace testtrace
