// The product's operations, for the MSBuild task and the command alike.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "build/location.h"
#include "select/common_work.h"
#include "select/selection.h"
#include "select/since.h"

namespace testtrace {

enum class SnapshotMode : std::uint8_t {
    Replace,  ///< The file holds these builds alone afterwards.
    Add,      ///< The sections of other projects stay. Safe beside other processes that add theirs.
    Fill,     ///< The same, but a section that is there already stays too.
};

/// Writes the fingerprints of `builds` to a baseline. Throws Error, and then leaves the file as it was.
void take_snapshot(std::span<const BuildLocation> builds, const Path& baseline, SnapshotMode mode);

/// A change that is known without a baseline: methods of the current build, and files.
struct KnownChanges {
    struct Method {
        Path assembly;
        std::uint32_t row = 0;  ///< In the MethodDef table.
    };
    std::vector<Method> methods;
    std::vector<Path> files;  ///< Absolute paths of files that are not compiled, which tests may read.
};

struct SelectOptions {
    std::vector<std::string> always_run;  ///< Wildcards on full test names.
    bool chains = true;                   ///< Whether to fill in TestChoice::chain and Selection::steps.
    bool all_reasons = false;             ///< Whether to fill in TestChoice::all_reasons.
    std::string filter;                   ///< The user's own, in any form that is the same from run to run.
    KnownChanges supposed;                ///< They count beside the changes since a baseline.
    CommonWork common;  ///< So options must not be used again once a file in the repository has changed.
};

// None of these throws for a bad baseline or build: the selection then says to run everything, and why.

Selection select_by_baseline(const BuildLocation& build, const Path& baseline, const SelectOptions& options);

Selection select_since(const BuildLocation& build, const Since& since, const SelectOptions& options);

/// `earlier` is the output folder of an earlier build. Files outside the two folders are not compared.
Selection select_by_earlier_build(const BuildLocation& build, const Path& earlier,
                                  const SelectOptions& options);

Selection select_by_changes(const BuildLocation& build, const KnownChanges& changes,
                            const SelectOptions& options);

/// Lists the tests of a build, all selected for the given reason, unless the build gives a graver one.
Selection select_everything(const BuildLocation& build, Notice reason);

/// The same, where all are wanted and there is nothing to compare with.
Selection select_all_tests(const BuildLocation& build, std::string remark);

}  // namespace testtrace
