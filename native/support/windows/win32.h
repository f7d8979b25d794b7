#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <bit>
#include <string>
#include <string_view>

#include "support/descriptor.h"

namespace testtrace {

/// What is not valid becomes U+FFFD.
std::wstring to_wide(std::string_view text);
std::string from_wide(std::wstring_view text);

inline HANDLE handle_of(const Descriptor& descriptor) {
    return std::bit_cast<HANDLE>(descriptor.number());
}

/// Takes what a call returned. Some report failure with null, and some with INVALID_HANDLE_VALUE.
inline Descriptor own(HANDLE handle) {
    return handle == nullptr ? Descriptor() : Descriptor(std::bit_cast<Handle>(handle));
}

/// The longest path or variable, with its terminator.
inline constexpr DWORD longest_text = 32768;

}  // namespace testtrace
