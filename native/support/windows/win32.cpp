#include "support/windows/win32.h"

#include <array>

#include "support/error.h"
#include "support/text.h"

namespace testtrace {

std::wstring to_wide(std::string_view text) {
    const auto size = static_cast<int>(text.size());
    std::wstring wide(text.size(), 0);
    wide.resize(
        static_cast<std::size_t>(::MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size)));
    return wide;
}

std::string from_wide(std::wstring_view text) {
    constexpr std::size_t most_bytes_per_unit = 3;
    std::string narrow(text.size() * most_bytes_per_unit, 0);
    narrow.resize(static_cast<std::size_t>(
        ::WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), narrow.data(),
                              static_cast<int>(narrow.size()), nullptr, nullptr)));
    return narrow;
}

void throw_system_error(const std::string& what) {
    std::array<wchar_t, 512> reason{};
    const auto size = ::FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, nullptr,
                                       ::GetLastError(), 0, reason.data(), reason.size(), nullptr);
    throw Error(what, trim(from_wide({reason.data(), size})));
}

void close_descriptor(Handle handle) {
    ::CloseHandle(std::bit_cast<HANDLE>(handle));
}

}  // namespace testtrace
