#pragma once

#include <optional>

#include "support/files.h"
#include "support/hash.h"

namespace testtrace {

/// File times can be this coarse, so a file that is younger may change again without a new time.
inline constexpr int seconds_to_settle = 3;

/// A number that changes whenever the file does. It covers the time of the last change that the system keeps,
/// which a program cannot set back. Nothing if the file is missing or has not settled.
std::optional<Hash> stamp_of(const Path& file);

}  // namespace testtrace
