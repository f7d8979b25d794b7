// What this process was started with. All of it is UTF-8, which `getenv` and `argv` are not on Windows.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/files.h"

namespace testtrace {

/// Takes the parameters of `main`.
std::vector<std::string> program_arguments(int count, char** values);

std::optional<std::string> environment_variable(const std::string& name);

/// Each as `NAME=value`.
std::vector<std::string> environment_variables();

/// The same after the edits that ProcessOptions describes.
std::vector<std::string> environment_with(const std::vector<std::string>& edits);

/// The file that a command stands for, or nothing. A bare name is looked for on the PATH alone, so that a
/// checkout cannot supply its own `git`.
Path find_program(const std::string& command);

bool can_execute(const Path& file);

/// The running program's file, with links resolved.
Path own_program();

int own_process_id();

}  // namespace testtrace
