// The files that make up test frameworks, adapters and hosts.
#pragma once

#include <string_view>

namespace testtrace {

/// Whether an assembly of this name is part of a test framework, an adapter or a host that we know.
bool is_runner_assembly(std::string_view name);

/// Whether a file of this name configures the runner or the runtime.
bool is_runner_setting(std::string_view file, std::string_view application);

/// Whether VSTest would load this file as an adapter whose tests we cannot find.
bool is_unknown_adapter(std::string_view file);

}  // namespace testtrace
