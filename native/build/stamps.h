// Text that differs between two builds of the same source: versions and checkout paths.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "support/hash.h"

namespace testtrace {

/// Drops the number from each `Version=1.2.3.4` in assembly-qualified names.
std::string without_versions(std::string_view text);

/// The way from the file `anchor` to `path`, if both are absolute and start in the same top folder. Both may
/// come from another operating system. Two checkouts give the same answer for the same pair of files.
std::optional<std::string> relative_to(std::string_view anchor, std::string_view path);

/// Whether the web SDK writes this file, with absolute paths and times in it.
bool is_web_manifest(std::string_view file);

/// Hashes such a manifest, which lies at `path`, without them.
Hash hash_web_manifest(std::string_view path, std::string_view content);

}  // namespace testtrace
