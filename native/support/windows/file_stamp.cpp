#include "support/file_stamp.h"

#include <algorithm>

#include "support/windows/win32.h"

namespace testtrace {

std::optional<Hash> stamp_of(const Path& file) {
    const auto opened = own(::CreateFileW(file.c_str(), FILE_READ_ATTRIBUTES,
                                          FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                          OPEN_EXISTING, 0, nullptr));
    BY_HANDLE_FILE_INFORMATION identity{};
    FILE_BASIC_INFO times{};
    FILETIME now{};
    ::GetSystemTimeAsFileTime(&now);
    constexpr std::int64_t ticks_per_second = 10'000'000;
    if (!opened.is_open() || ::GetFileInformationByHandle(handle_of(opened), &identity) == 0 ||
        ::GetFileInformationByHandleEx(handle_of(opened), FileBasicInfo, &times, sizeof times) == 0 ||
        std::max(times.LastWriteTime.QuadPart, times.ChangeTime.QuadPart) >
            std::bit_cast<std::int64_t>(now) - seconds_to_settle * ticks_per_second) {
        return std::nullopt;
    }
    return hash_all(0, to_text(file), identity.dwVolumeSerialNumber, identity.nFileIndexHigh,
                    identity.nFileIndexLow, identity.nFileSizeLow, times.LastWriteTime.QuadPart,
                    times.ChangeTime.QuadPart);
}

}  // namespace testtrace
