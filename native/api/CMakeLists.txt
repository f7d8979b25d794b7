add_library(testtrace_api SHARED exports.cpp operations.cpp project.cpp prune.cpp test_run.cpp watch.cpp)
target_compile_definitions(testtrace_api PRIVATE TESTTRACE_VERSION="${PROJECT_VERSION}")
# MSBuild reuses its processes, so two versions of the package may be loaded side by side.
set_target_properties(testtrace_api PROPERTIES OUTPUT_NAME testtrace-${PROJECT_VERSION} UNITY_BUILD ON)

add_executable(testtrace_launcher launcher.cpp)
set_target_properties(testtrace_launcher PROPERTIES OUTPUT_NAME testtrace-launcher)

ship_in_runtime(testtrace_api)
ship_in_runtime(testtrace_launcher)
