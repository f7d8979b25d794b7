// From the accounts that test processes filled to what each test depends on.
#pragma once

#include <optional>

#include "baseline/recording.h"
#include "record/recording_plan.h"

namespace testtrace {

/// How a trace names a file: relative to the output folder, or else to the repository.
Hash file_key(bool in_output, std::string_view path);

/// In the trace of a test whose reading of files is not known.
inline constexpr Hash any_file = 0;

struct Folders {
    Path hits;
    Path output;
    Path repository;  ///< May be empty.
};

/// One for each test of the suite, and none for a test that the recorder did not see start, or that started a
/// process. Throws Error, with the cause, if nothing that was recorded can be trusted.
std::vector<std::optional<Trace>> read_traces(const RecordingPlan& plan, const Suite& suite,
                                              const Folders& folders);

}  // namespace testtrace
