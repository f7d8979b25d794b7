# The toolchain for one platform of the packages, which zig's C++ compiler serves from any machine:
#
#     cmake --toolchain native/cross.cmake -DPLATFORM=osx-arm64 -DZIG=/path/to/zig
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES PLATFORM ZIG)

if(NOT PLATFORM MATCHES "^(linux|linux-musl|win|osx)-(x64|arm64)$")
    message(FATAL_ERROR "'${PLATFORM}' is no platform of the packages")
endif()
set(system ${CMAKE_MATCH_1})
string(REPLACE x64 x86_64 CMAKE_SYSTEM_PROCESSOR ${CMAKE_MATCH_2})
string(REPLACE arm64 aarch64 CMAKE_SYSTEM_PROCESSOR ${CMAKE_SYSTEM_PROCESSOR})

# The versions are the oldest on which .NET 8 runs.
if(system STREQUAL win)
    set(CMAKE_SYSTEM_NAME Windows)
    set(target windows-gnu)
elseif(system STREQUAL osx)
    set(CMAKE_SYSTEM_NAME Darwin)
    set(target macos.12.0)
else()
    set(CMAKE_SYSTEM_NAME Linux)
    string(REGEX REPLACE "^linux$" linux-gnu.2.17 target ${system})
endif()

# These hold for CMake's own trials too, or zig would build its runtime once more, for debugging.
set(flags -target ${CMAKE_SYSTEM_PROCESSOR}-${target} -O2 -s -fno-sanitize=all -Wno-unused-command-line-argument)
set(CMAKE_C_COMPILER ${ZIG} cc ${flags})
set(CMAKE_CXX_COMPILER ${ZIG} c++ ${flags})
foreach(tool ar ranlib rc)
    file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/zig-${tool} CONTENT "#!/bin/sh\nexec '${ZIG}' ${tool} \"$@\"\n")
    file(CHMOD ${CMAKE_BINARY_DIR}/zig-${tool} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endforeach()
set(CMAKE_AR ${CMAKE_BINARY_DIR}/zig-ar CACHE FILEPATH "")
set(CMAKE_RANLIB ${CMAKE_BINARY_DIR}/zig-ranlib CACHE FILEPATH "")
set(CMAKE_RC_COMPILER ${CMAKE_BINARY_DIR}/zig-rc)
# CMake insists on having the first for macOS. With no run paths, it never calls it.
set(CMAKE_INSTALL_NAME_TOOL false CACHE FILEPATH "")
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_NAME_DIR @rpath)
set(CMAKE_STRIP "" CACHE FILEPATH "")

# Nothing of this machine may be found, so the libraries are built from their sources.
set(CMAKE_FIND_ROOT_PATH ${CMAKE_BINARY_DIR}/nothing)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
