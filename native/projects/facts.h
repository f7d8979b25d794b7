// What MSBuild's own evaluation says about projects. msbuild/Evaluator/DescribeProjects.cs writes it.
#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "support/fields.h"
#include "support/files.h"

namespace testtrace {

/// Of one project, over all its target frameworks:
///
///     import      a file that it imports, other than the .NET SDK's own
///     item        `type=spec`, whatever its condition, with wildcards left as they are
///     value       that of a property or of metadata
///     package     the id of a package whose condition holds
///     framework   `TargetFramework`, and likewise `test` and `pins`, once for each evaluation
///     property    `name=value` for each one that was asked for and is defined
///     error       why it cannot be evaluated
struct Facts : Fields {
    using Fields::Fields;

    [[nodiscard]] std::vector<std::pair<std::string, std::string>> pairs(std::string_view name) const;
};

/// Evaluates the projects in one process, with the SDK that applies in `root` if that is installed. It runs
/// no target of theirs. Where MSBuild itself fails, each project has that error.
std::vector<Facts> ask_msbuild(const Path& root, std::span<const std::string> projects,
                               std::span<const std::string> properties);

}  // namespace testtrace
