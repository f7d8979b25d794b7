# Each folder includes only those before it in this list.
set(layers support image build fingerprint baseline link frameworks reach projects select runners supervise history report)
list(TRANSFORM layers APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
file(GLOB sources CONFIGURE_DEPENDS ${patterns})

add_library(testtrace_core STATIC ${sources})
target_include_directories(testtrace_core PUBLIC .)
string(TOLOWER "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" platform)
string(REPLACE x86_64 x64 platform ${platform})
string(REPLACE aarch64 arm64 platform ${platform})
set_source_files_properties(select/store.cpp PROPERTIES COMPILE_DEFINITIONS TESTTRACE_PLATFORM="${platform}")
target_compile_options(testtrace_core PUBLIC -Wall -Wextra -Wshadow -Wconversion -Werror -Wno-missing-field-initializers)
target_link_libraries(testtrace_core PUBLIC inflate json xml xxhash fmt Threads::Threads)

set(evaluator ${PROJECT_SOURCE_DIR}/msbuild/Evaluator)
file(READ ${evaluator}/Evaluator.proj evaluator_project)
file(READ ${evaluator}/DescribeProjects.cs evaluator_task)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${evaluator}/Evaluator.proj ${evaluator}/DescribeProjects.cs)
configure_file(projects/evaluator_sources.h.in generated/evaluator_sources.h @ONLY)
set_source_files_properties(projects/facts.cpp projects/facts_cache.cpp PROPERTIES
                            INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/generated)

add_subdirectory(cli)
add_subdirectory(api)
