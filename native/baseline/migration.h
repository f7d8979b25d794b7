// Baselines that earlier releases wrote. Version 1 differs from 2 only in how fingerprints are spelled.
#pragma once

#include <string>

namespace testtrace {

/// The same baseline in the present version. Any other content comes back as it is. Throws Error for a
/// baseline of an earlier version that is damaged.
std::string migrate(std::string content);

}  // namespace testtrace
