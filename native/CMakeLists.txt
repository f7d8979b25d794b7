# Each folder includes only those before it in this list.
set(layers support image build fingerprint baseline link frameworks reach record projects select runners supervise history report)
add_library(testtrace_core STATIC)
foreach(layer ${layers})
    compile_together(testtrace_core ${layer})
endforeach()
# It brings the name of every table into scope.
set_source_files_properties(image/schema.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(testtrace_core PUBLIC .)
string(TOLOWER "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" platform)
string(REPLACE x86_64 x64 platform ${platform})
string(REPLACE aarch64 arm64 platform ${platform})
target_compile_definitions(testtrace_core PRIVATE TESTTRACE_PLATFORM="${platform}")
target_compile_options(testtrace_core PUBLIC -Wall -Wextra -Wshadow -Wconversion -Werror -Wno-missing-field-initializers -ffunction-sections
    $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
target_link_libraries(testtrace_core PUBLIC inflate json xml xxhash fmt Threads::Threads)

set(evaluator ${PROJECT_SOURCE_DIR}/msbuild/Evaluator)
file(READ ${evaluator}/Evaluator.proj evaluator_project)
file(READ ${evaluator}/DescribeProjects.cs evaluator_task)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${evaluator}/Evaluator.proj ${evaluator}/DescribeProjects.cs)
configure_file(projects/evaluator_sources.h.in generated/evaluator_sources.h @ONLY)
target_include_directories(testtrace_core PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

# For what the packages carry in their native folders: it needs nothing but the C library.
function(ship_in_runtime target)
    target_link_libraries(${target} PRIVATE testtrace_core)
    if(LINUX)
        target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc $<$<CONFIG:Release>:-s>
                            LINKER:--gc-sections,--no-undefined,--version-script=${PROJECT_SOURCE_DIR}/native/api/exports.map)
    endif()
    set_target_properties(${target} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/runtime
                                               RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/runtime)
endfunction()

add_subdirectory(recorder)
add_subdirectory(cli)
add_subdirectory(api)
