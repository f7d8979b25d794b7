# This one lives in test processes. The managed hook finds it beside itself, by this name.
add_library(testtrace_recorder SHARED)
compile_together(testtrace_recorder .)
set_target_properties(testtrace_recorder PROPERTIES OUTPUT_NAME testtrace-recorder)
ship_in_runtime(testtrace_recorder)
