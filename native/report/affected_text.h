// The affected projects in words.
#pragma once

#include <string>
#include <vector>

#include "affected/affected.h"
#include "select/notice.h"

namespace testtrace {

/// `references src/Shop/Shop.csproj`
std::string reason_of(const AffectedProject& project);

/// `3 of 40 projects affected, 2 files changed`
std::string affected_summary(const Affected& affected);

/// What the answer cannot show: projects that were not evaluated,
/// and changes that lead to none of the answer's.
std::vector<Notice> affected_notices(const Affected& affected);

/// The summary, and a table for each kind of project with the reasons.
std::string affected_tables(const Affected& affected);

}  // namespace testtrace
