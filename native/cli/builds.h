#pragma once

#include <string_view>
#include <vector>

#include "cli/console.h"
#include "cli/request.h"
#include "select/test_builds.h"

namespace testtrace {

/// The test builds that a request names, of which there is at least one. Throws UsageError for a file,
/// framework or assembly that does not exist.
std::vector<TestBuild> find_builds(const Request& request, const Console& console);

Since since_of(const Request& request);

/// The file that `--output` stands for. Throws UsageError if there is none.
Path output_baseline(const Request& request, const BuildLocation& build);

/// Absolute, from where the user typed it. Empty stays empty.
Path typed_path(std::string_view text);

/// The same, for a file that must exist. Throws UsageError otherwise.
Path existing_file(std::string_view option, std::string_view text);

/// Each value may hold several wildcards with semicolons between, as in MSBuild.
std::vector<std::string> split_patterns(const std::vector<std::string>& values);

/// Throws UsageError unless `name`, with or without `.dll` and in any case, is among `names`. Returns it as
/// they spell it.
std::string choose_assembly(std::string_view name, const std::vector<std::string>& names);

}  // namespace testtrace
