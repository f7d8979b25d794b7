#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/process.h"
#include "support/scratch_folder.h"

namespace testtrace {

/// MSBuild's escapes keep a value literal in XML and on its command line alike.
std::string msbuild_escape(std::string_view text);
std::string msbuild_unescape(std::string_view text);

/// A question to `dotnet msbuild`, with a private folder for its files that lasts as long as this object.
class MSBuildRun {
public:
    [[nodiscard]] const Path& folder() const { return folder_.path(); }

    /// Builds the project `driver` from that folder, with the `Directory.Build.rsp` that applies in
    /// `switches_of`. Throws Error with MSBuild's message.
    void build(std::string_view driver, const Path& switches_of,
               const std::vector<std::pair<std::string, std::string>>& properties,
               const ProcessOptions& options = {}) const;

private:
    ScratchFolder folder_;
};

}  // namespace testtrace
