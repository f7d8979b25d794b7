#pragma once

#include "baseline/baseline.h"
#include "build/repository.h"
#include "frameworks/suite.h"

namespace testtrace {

/// A build that has been read, with its tests.
struct Build {
    /// Throws Error if it cannot be read.
    explicit Build(BuildLocation where);

    [[nodiscard]] SectionName section_name() const;
    /// All that a baseline stores of it, other than fingerprints and a recording.
    [[nodiscard]] Section section(Repositories& repositories) const;
    /// Sorted.
    [[nodiscard]] std::vector<Hash> test_identities() const;

    BuildLocation location;
    Output output;
    Program program;
    Suite suite;
};

/// A baseline that lies in the repository is no input.
BuildLocation without(BuildLocation location, const Path& baseline);

}  // namespace testtrace
