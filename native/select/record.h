// Turning a run into a baseline. It has two steps, with the run between them and a folder in common.
#pragma once

#include "build/location.h"
#include "select/outcomes.h"
#include "select/selection.h"

namespace testtrace {

/// Takes the snapshot, before tests can change any file. The tests that `selection` leaves out keep what its
/// baseline knows of them, and all others are due. Throws Error.
void begin_recording(const BuildLocation& location, const Selection& selection, const Path& folder);

/// Plans the probes. Returns the variables under which a test process is traced, as `NAME=value`. `runtime`
/// is the folder of the recorder's library.
std::vector<std::string> begin_tracing(const BuildLocation& location, const Path& folder,
                                       const Path& runtime);

/// The managed hooks, beside the recorder's library.
inline constexpr std::string_view hooks_assembly = "TestTrace.Hooks.dll";

/// The variables for a plan that is in `folder` already.
std::vector<std::string> recorder_variables(const Path& folder, const Path& runtime);

struct RecordSummary {
    std::size_t tests = 0;
    std::size_t traced = 0;
    std::size_t due = 0;
    std::optional<Notice> problem;  ///< Why this run added no trace, or nothing at all.
};

/// Adds the build to `baseline`. `filter` is as in SelectOptions.
/// Throws Error, and then leaves the file as it was.
RecordSummary end_recording(const BuildLocation& location, const Path& folder, const Outcomes& outcomes,
                            std::string_view filter, const Path& baseline);

/// Joins the sections of baselines. Where several hold the same build, it joins their recordings test by
/// test. Throws Error where they hold different builds of one project.
void merge_baselines(std::span<const Path> inputs, const Path& output);

}  // namespace testtrace
