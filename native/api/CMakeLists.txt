add_library(testtrace_api SHARED exports.cpp operations.cpp project.cpp prune.cpp)
target_compile_definitions(testtrace_api PRIVATE TESTTRACE_VERSION="${PROJECT_VERSION}")
# MSBuild reuses its processes, so two versions of the package may be loaded side by side.
set_target_properties(testtrace_api PROPERTIES OUTPUT_NAME testtrace-${PROJECT_VERSION})

add_executable(testtrace_launcher launcher.cpp)
set_target_properties(testtrace_launcher PROPERTIES OUTPUT_NAME testtrace-launcher)

foreach(target testtrace_api testtrace_launcher)
    target_link_libraries(${target} PRIVATE testtrace_core)
    if(LINUX)
        target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc $<$<CONFIG:Release>:-s>
                            LINKER:--gc-sections,--no-undefined,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
    endif()
    set_target_properties(${target} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/runtime
                                               RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/runtime)
endforeach()
