# Each library is taken from the system where it is installed, and fetched at a pinned version where not.
include(FetchContent)

# Defines the target `name` for a library that is used through its headers alone.
function(header_library name header repository tag folder)
    find_path(${name}_INCLUDE_DIR ${header})
    if(NOT ${name}_INCLUDE_DIR)
        FetchContent_Declare(${name} GIT_REPOSITORY ${repository} GIT_TAG ${tag} GIT_SHALLOW ON SOURCE_SUBDIR none)
        FetchContent_MakeAvailable(${name})
        FetchContent_GetProperties(${name} SOURCE_DIR source)
        set(${name}_INCLUDE_DIR ${source}/${folder})
    endif()
    add_library(${name} INTERFACE)
    target_include_directories(${name} SYSTEM INTERFACE ${${name}_INCLUDE_DIR})
endfunction()

find_package(Threads REQUIRED)
header_library(json nlohmann/json.hpp https://github.com/nlohmann/json v3.11.2 include)
header_library(xxhash xxhash.h https://github.com/Cyan4973/xxHash v0.8.1 .)
header_library(fmt fmt/format.h https://github.com/fmtlib/fmt 9.1.0 include)
target_compile_definitions(fmt INTERFACE FMT_HEADER_ONLY)
