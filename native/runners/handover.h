// In global.json mode, `dotnet test` adds the user's arguments after MSBuild has finished. So the task leaves
// its selection in a file, and has a launcher started in the application's place, which merges the two.
#pragma once

#include <vector>

#include "select/selection.h"
#include "support/files.h"

namespace testtrace {

struct Handover {
    Path assembly;
    std::vector<TestChoice> tests;  ///< Names and verdicts, but no reasons. Empty to leave none out.
    std::vector<std::string> arguments;
    std::vector<std::string> variables;  ///< `NAME=value`
};

/// Returns the path of a new file in `scratch`.
Path write_handover(const Handover& handover, const Path& scratch);

/// Throws if the file is not one that write_handover wrote.
Handover read_handover(const Path& file);

}  // namespace testtrace
