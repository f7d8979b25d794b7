#include "support/files.h"

#include <fcntl.h>
#include <io.h>

#include <cstring>
#include <random>
#include <vector>

#include "support/error.h"
#include "support/log_file.h"
#include "support/scratch_folder.h"
#include "support/windows/win32.h"

namespace testtrace {
namespace {

Descriptor open_file(const Path& path, DWORD access, DWORD creation, DWORD flags) {
    const auto name = to_text(path);
    auto file =
        own(::CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                          nullptr, creation, flags, nullptr));
    if (!file.is_open()) {
        throw_system_error(name);
    }
    return file;
}

/// Windows refuses much while another process, such as a virus scanner, has a file open.
/// That is not for long.
template <typename Attempt>
bool patiently(Attempt attempt) {
    constexpr int most_tries = 500;
    for (int tries = 1; !attempt(); ++tries) {
        const auto reason = ::GetLastError();
        if ((reason != ERROR_SHARING_VIOLATION && reason != ERROR_ACCESS_DENIED) || tries == most_tries) {
            return false;
        }
        ::Sleep(10);
    }
    return true;
}

bool write_all(const Descriptor& file, std::string_view bytes) {
    DWORD written = 0;
    ::WriteFile(handle_of(file), bytes.data(), static_cast<DWORD>(bytes.size()), &written, nullptr);
    return written == bytes.size();
}

bool rename_over(const Descriptor& file, Path target) {
    const auto& name = target.make_preferred().native();
    const auto size = static_cast<DWORD>(std::span(name).size_bytes());
    std::vector<char> bytes(sizeof(FILE_RENAME_INFO) + size);
    auto* request = new (bytes.data()) FILE_RENAME_INFO{};
    request->ReplaceIfExists = TRUE;
    request->FileNameLength = size;
    std::memcpy(&bytes[offsetof(FILE_RENAME_INFO, FileName)], name.data(), size);
    return patiently([&] {
        return ::SetFileInformationByHandle(handle_of(file), FileRenameInfo, request,
                                            static_cast<DWORD>(bytes.size())) != 0;
    });
}

/// The same for every spelling of the folder's path, and for links to it.
std::wstring lock_name(const Path& folder) {
    const auto file = open_file(folder, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    BY_HANDLE_FILE_INFORMATION identity{};
    ::GetFileInformationByHandle(handle_of(file), &identity);
    std::wstring name = L"Global\\testtrace";
    for (const auto part : {identity.dwVolumeSerialNumber, identity.nFileIndexHigh, identity.nFileIndexLow}) {
        name += L"-" + std::to_wstring(part);
    }
    return name;
}

}  // namespace

std::FILE* open_to_read(const Path& path) {
    const int number =
        ::_open_osfhandle(open_file(path, GENERIC_READ, OPEN_EXISTING, 0).release(), _O_RDONLY);
    auto* file = ::_fdopen(number, "rb");
    if (file == nullptr) {
        throw Error(to_text(path), "too many files are open");
    }
    return file;
}

// The draft admits no other writer from when it is made until it has its new name.
void replace_through_draft(const Path& target, std::span<const std::string_view> parts) {
    const auto name = to_text(target);
    const auto path = target.parent_path() / ".testtrace-draft";
    Descriptor draft;
    const auto claim = [&] {
        draft = own(::CreateFileW(path.c_str(), GENERIC_WRITE | DELETE, FILE_SHARE_READ, nullptr,
                                  CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr));
        return draft.is_open();
    };
    if (!patiently(claim)) {
        throw_system_error(name);
    }
    if (!std::ranges::all_of(parts, [&](std::string_view part) { return write_all(draft, part); }) ||
        !rename_over(draft, target)) {
        const auto reason = ::GetLastError();
        FILE_DISPOSITION_INFO discard{TRUE};
        ::SetFileInformationByHandle(handle_of(draft), FileDispositionInfo, &discard, sizeof discard);
        ::SetLastError(reason);
        throw_system_error(name);
    }
}

// Windows cannot lock a folder. A mutex whose owner has died counts as abandoned, and goes to the next.
FolderLock::FolderLock(const Path& folder)
    : lock_(own(::CreateMutexW(nullptr, FALSE, lock_name(folder).c_str()))) {
    if (!lock_.is_open() || ::WaitForSingleObject(handle_of(lock_), INFINITE) == WAIT_FAILED) {
        throw_system_error(to_text(folder));
    }
}

FolderLock::~FolderLock() {
    ::ReleaseMutex(handle_of(lock_));
}

LogFile::LogFile(const Path& path)
    : file_(open_file(path, GENERIC_READ | FILE_APPEND_DATA, OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL)) {}

bool LogFile::try_lock() const {
    // Nobody else can read what is locked, so it is a byte that the file will never have.
    OVERLAPPED place{};
    place.OffsetHigh = 1U << 30U;
    return ::LockFileEx(handle_of(file_), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0,
                        &place) != 0;
}

bool LogFile::append(std::string_view bytes) const {
    return write_all(file_, bytes);
}

// The folder for temporary files is the user's own.
ScratchFolder::ScratchFolder() {
    do {
        path_ =
            std::filesystem::temp_directory_path() / ("testtrace-" + std::to_string(std::random_device()()));
    } while (!create_directory(path_));
}

}  // namespace testtrace
