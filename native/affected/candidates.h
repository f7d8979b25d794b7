// The projects that a query chooses among.
#pragma once

#include <functional>
#include <span>

#include "affected/affected.h"
#include "projects/graph.h"

namespace testtrace {

/// Whether any of these regular expressions occurs in a path. A leading `(?i)` ignores case.
/// Throws UsageError.
std::function<bool(const std::string&)> path_filter(std::span<const std::string> expressions);

/// The C#, F# and Visual Basic projects among `files` that lie under `folder`.
std::vector<std::string> discover_projects(std::span<const std::string> files, const Path& folder);

/// What the query's list or filter file names, or else `discovered`; less those that it excludes from
/// discovery. Throws Error if the filter file cannot be read.
std::vector<std::string> listed_projects(const AffectedQuery& query, std::vector<std::string> discovered,
                                         ProjectGraph& graph);

/// The projects of the graph that an assumed change names. Throws UsageError if there is none.
std::vector<std::string> projects_named(const std::string& name, const Path& folder,
                                        const ProjectGraph& graph);

}  // namespace testtrace
