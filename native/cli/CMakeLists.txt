header_library(cli11 CLI/CLI.hpp https://github.com/CLIUtils/CLI11 v2.1.2 include)

add_executable(testtrace_cli)
compile_together(testtrace_cli .)
set_source_files_properties(command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(testtrace_cli PRIVATE testtrace_core cli11)
target_compile_definitions(testtrace_cli PRIVATE TESTTRACE_VERSION="${PROJECT_VERSION}")
set_target_properties(testtrace_cli PROPERTIES OUTPUT_NAME testtrace RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# With no libraries to load, the command starts in a millisecond and runs on any distribution.
# Plain -static would sort the unwind tables at the first exception, which takes several times as long.
if(LINUX AND NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    target_link_options(testtrace_cli PRIVATE -static-pie)
endif()
