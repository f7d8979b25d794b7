#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/process.h"

namespace testtrace {

/// MSBuild's escapes keep a value literal in XML and on its command line alike.
std::string msbuild_escape(std::string_view text);
std::string msbuild_unescape(std::string_view text);

/// A question to `dotnet msbuild`, with a private folder for its files that lasts as long as this object.
class MSBuildRun {
public:
    MSBuildRun();
    MSBuildRun(const MSBuildRun&) = delete;
    MSBuildRun& operator=(const MSBuildRun&) = delete;
    ~MSBuildRun();

    [[nodiscard]] const Path& folder() const { return folder_; }

    /// Builds the project `driver` from that folder, with the `Directory.Build.rsp` that applies in
    /// `switches_of`. Throws Error with MSBuild's message.
    void build(std::string_view driver, const Path& switches_of,
               const std::vector<std::pair<std::string, std::string>>& properties,
               const ProcessOptions& options = {}) const;

private:
    Path folder_;
};

}  // namespace testtrace
