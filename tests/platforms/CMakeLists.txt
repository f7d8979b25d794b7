add_executable(call_library EXCLUDE_FROM_ALL call_library.cpp)
target_link_libraries(call_library PRIVATE testtrace_core ${CMAKE_DL_LIBS})
set_target_properties(call_library PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Zig links programs for musl statically, and those can load nothing.
if(CMAKE_CROSSCOMPILING AND platform MATCHES musl)
    target_link_options(call_library PRIVATE -dynamic)
endif()
