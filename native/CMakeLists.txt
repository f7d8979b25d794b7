# Each folder includes only those before it in this list.
set(layers support image build fingerprint baseline link frameworks reach record diff projects affected select runners supervise history report)
add_library(testtrace_core STATIC)
foreach(layer ${layers} ${system_folders})
    compile_together(testtrace_core ${layer})
endforeach()
# It brings the name of every table into scope.
set_source_files_properties(image/schema.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(testtrace_core PUBLIC .)
target_compile_definitions(testtrace_core PUBLIC TESTTRACE_PLATFORM="${platform}")
target_compile_options(testtrace_core PUBLIC -Wall -Wextra -Wconversion -Werror -Wno-missing-field-initializers -ffunction-sections
    $<$<CXX_COMPILER_ID:GNU>:-Wshadow -Wno-subobject-linkage>)
target_link_libraries(testtrace_core PUBLIC inflate json xml xxhash fmt Threads::Threads)
if(WIN32)
    target_compile_definitions(testtrace_core PUBLIC NOMINMAX)
    target_link_libraries(testtrace_core PUBLIC ws2_32)
    target_link_options(testtrace_core INTERFACE
        $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${CMAKE_CURRENT_SOURCE_DIR}/support/windows/program.manifest>)
    set(CMAKE_SHARED_LIBRARY_PREFIX "")
endif()
target_link_options(testtrace_core INTERFACE LINKER:$<IF:$<PLATFORM_ID:Darwin>,-dead_strip,--gc-sections>)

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
        target_link_options(${target} PRIVATE $<$<CONFIG:Release>:-s>
                            LINKER:--no-undefined,--version-script,${PROJECT_SOURCE_DIR}/native/api/exports.map)
    endif()
    if(LINUX AND NOT CMAKE_CROSSCOMPILING)
        target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc)
    endif()
    set_target_properties(${target} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/runtime
                                               RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/runtime)
endfunction()

# A recorder that is wrong loses tests, so a platform gets one only once the suite `record` has passed there.
if(platform STREQUAL linux-x64)
    add_subdirectory(recorder)
endif()
add_subdirectory(cli)
add_subdirectory(api)
