// In global.json mode, `dotnet test` adds the user's arguments after MSBuild has finished. So the task leaves
// its selection in a file, and has a launcher started in the application's place, which merges the two.
#pragma once

#include <vector>

#include "select/selection.h"
#include "support/files.h"

namespace testtrace {

/// Returns the path of a new file in `scratch`.
Path write_handover(const TestAssembly& assembly, const Path& scratch);

/// Holds names and verdicts, but no reasons. Throws if the file is not one that write_handover wrote.
TestAssembly read_handover(const Path& file);

}  // namespace testtrace
