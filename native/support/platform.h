// What this build runs on. Code that differs between systems lies in the folders posix (with linux or macos)
// and windows, which implement the headers beside this one.
#pragma once

#include <string>
#include <string_view>

namespace testtrace {

/// As .NET names it: `linux-musl-x64`, `osx-arm64`.
inline constexpr std::string_view runtime_identifier = TESTTRACE_PLATFORM;
inline constexpr bool on_windows = runtime_identifier.starts_with("win-");

/// Between the entries of PATH and its like.
inline constexpr std::string_view path_list_separator = on_windows ? ";" : ":";

inline std::string program_file(std::string_view name) {
    return std::string(name) + (on_windows ? ".exe" : "");
}

inline std::string library_file(std::string_view name) {
    return on_windows
               ? std::string(name) + ".dll"
               : "lib" + std::string(name) + (runtime_identifier.starts_with("osx-") ? ".dylib" : ".so");
}

}  // namespace testtrace
