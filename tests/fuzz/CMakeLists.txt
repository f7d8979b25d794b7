# A project of its own, because the library under it is compiled again, with sanitizers. harness.sh has the flags.
cmake_minimum_required(VERSION 3.25)
project(TestTraceFuzz LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_subdirectory(../.. product EXCLUDE_FROM_ALL)

# Unoptimised, most of the time goes to these.
target_precompile_headers(testtrace_core PRIVATE
    <algorithm> <filesystem> <functional> <map> <ranges> <set> <unordered_map> <fmt/format.h> <nlohmann/json.hpp>)
if(UNUSED_LAYERS)
    get_target_property(sources testtrace_core SOURCES)
    list(FILTER sources EXCLUDE REGEX "/native/(${UNUSED_LAYERS})/[^/]*$")
    set_target_properties(testtrace_core PROPERTIES SOURCES "${sources}")
endif()

add_executable(fuzz)
compile_together(fuzz targets)
target_link_libraries(fuzz PRIVATE testtrace_core)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)

add_executable(threads threads.cpp)
target_link_libraries(threads PRIVATE testtrace_core)
