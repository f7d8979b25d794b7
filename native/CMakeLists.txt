# Each folder includes only those before it in this list.
set(layers support image build fingerprint baseline link frameworks reach projects select runners report)
list(TRANSFORM layers APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
file(GLOB sources CONFIGURE_DEPENDS ${patterns})

add_library(testtrace_core STATIC ${sources})
target_include_directories(testtrace_core PUBLIC .)
target_compile_options(testtrace_core PUBLIC -Wall -Wextra -Wshadow -Wconversion -Werror -Wno-missing-field-initializers)
target_link_libraries(testtrace_core PUBLIC inflate json xml xxhash fmt Threads::Threads)
add_subdirectory(cli)
add_subdirectory(api)
