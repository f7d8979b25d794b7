// What test projects have in common, so that it is worked out once for all of them.
#pragma once

#include <memory>

#include "baseline/difference.h"
#include "build/repository.h"

namespace testtrace {

/// By the hashes of an assembly's earlier and present file, so they hold for as long as they are kept. An
/// assembly that is new has 0 for the first.
using Differences = Memo<std::pair<Hash, Hash>, AssemblyDifference>;

/// Copies share what they have worked out.
struct CommonWork {
    std::shared_ptr<Differences> differences = std::make_shared<Differences>();
    std::shared_ptr<Repositories> repositories = std::make_shared<Repositories>();
};

}  // namespace testtrace
