// One selection for several builds.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "select/select.h"
#include "select/shard.h"
#include "select/test_builds.h"

namespace testtrace {

/// What the builds are compared with: the first of these four that is given and usable.
struct AnalysisRequest {
    Path baseline;
    Path earlier_output;
    Since since;
    Path changed_files;

    std::vector<std::string> full_run_globs;  ///< Everything runs if one matches a path in `changed_files`.
    std::vector<Framework> frameworks;        ///< Unless it is empty, tests of others are ignored.
    SelectOptions options;
    std::optional<Shard> shard;
};

struct Analysis {
    Selection selection;
    bool used_symbols = false;  ///< For some build, the changes came from `changed_files`.
    std::vector<std::string> warnings;
};

/// Where only some builds must run whole, and all their tests are known, those tests are selected and the
/// reason is a warning.
Analysis analyze(std::span<const TestBuild> builds, const AnalysisRequest& request);

}  // namespace testtrace
