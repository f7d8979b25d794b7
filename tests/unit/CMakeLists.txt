header_library(doctest doctest/doctest.h https://github.com/doctest/doctest v2.4.9 .)

add_executable(puppet EXCLUDE_FROM_ALL puppet.cpp)
target_link_libraries(puppet PRIVATE testtrace_core)
set_target_properties(puppet PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(unit_tests EXCLUDE_FROM_ALL main.cpp ${sources})
add_dependencies(unit_tests puppet)
target_include_directories(unit_tests PRIVATE .)
target_link_libraries(unit_tests PRIVATE testtrace_core doctest)
# Tests spend their time in the library, and compile several times faster this way.
target_compile_options(unit_tests PRIVATE -O0)
target_compile_definitions(unit_tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(unit_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
