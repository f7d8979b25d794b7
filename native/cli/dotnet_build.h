// The build before a supervised run.
#pragma once

#include "cli/run_request.h"

namespace testtrace {

/// With `--since`, the part of `target` that the change can affect: a solution filter in `scratch`, the
/// target itself, or an empty path for none of it.
Path affected_part(const Path& target, const RunRequest& request, const Path& scratch,
                   const Console& console);

enum class Building : bool { Done, OnlyPrinted };

/// Neither MSBuild's nodes nor a compiler server outlive it. Throws CodedError if the build fails.
void dotnet_build(const Path& target, const RunRequest& request, Building building, const Console& console);

/// As it would be typed in a POSIX shell, with a line end.
std::string command_text(const std::vector<std::string>& command);

}  // namespace testtrace
