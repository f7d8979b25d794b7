add_library(reader_dump OBJECT EXCLUDE_FROM_ALL dump.cpp)
target_link_libraries(reader_dump PUBLIC testtrace_core)

add_executable(dump_assembly EXCLUDE_FROM_ALL dump_main.cpp)
target_link_libraries(dump_assembly PRIVATE reader_dump)

add_executable(corruption_tests EXCLUDE_FROM_ALL corruption_test.cpp ../unit/main.cpp)
target_link_libraries(corruption_tests PRIVATE reader_dump doctest)
target_compile_options(corruption_tests PRIVATE -O0)
