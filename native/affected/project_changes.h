// Which projects own the files that changed.
#pragma once

#include <map>
#include <span>

#include "affected/affected.h"
#include "projects/graph.h"

namespace testtrace {

struct ProjectChanges {
    std::map<std::string, AffectedProject> changed;  ///< By path.
    std::vector<std::string> unowned;
};

/// Considers every project in the graph. `paths` are among those of `changes`.
ProjectChanges find_owners(ProjectGraph& graph, const Path& root, const Listing& listing,
                           const Changes& changes, std::span<const ChangedPath> paths);

}  // namespace testtrace
