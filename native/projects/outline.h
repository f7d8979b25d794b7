// A project and its imports, read without MSBuild. Every branch of every condition is taken, so the outline
// holds all that an evaluation could, unless it has a doubt.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "projects/properties.h"

namespace testtrace {

/// A property, an item or a target. It points into the BuildFiles that it was read from.
struct Statement {
    pugi::xml_node node;
    std::string_view file;
    bool is_certain = true;        ///< No condition is on it, around it or on an import that leads to it.
    bool is_late = false;          ///< It comes after the project's own file.
    std::size_t imports_done = 0;  ///< How many of the outline's imports had ended by then.
};

struct Outline {
    std::string file;
    std::vector<std::string> sdks;  ///< Without their versions.
    Properties properties;

    std::vector<Statement> assignments;
    std::vector<Statement> items;
    std::vector<Statement> targets;  ///< And tasks.

    std::vector<std::string> imports;  ///< With the project itself, in the order in which they end.
    std::vector<std::string> sought;   ///< Where a file was looked for. May have wildcards or marks.

    std::string doubt;  ///< The first thing that only MSBuild can follow, with its file.

    template <typename... Parts>
    void add_doubt(std::string_view where, const Parts&... reason) {
        if (doubt.empty()) {
            doubt.append(where).append(": ");
            (doubt.append(reason), ...);
        }
    }
    /// Raises a doubt if the properties have stopped being expanded.
    void check_effort();
};

/// `more_imports` are files that MSBuild is known to import, wherever that is.
Outline read_outline(const std::string& project, BuildFiles& files,
                     std::span<const std::string> more_imports = {});

/// The wildcards among the project's `TestTraceAlwaysRun` items.
/// MSBuild takes them for file patterns, and drops them.
std::vector<std::string> always_run_wildcards(const std::string& project, BuildFiles& files);

}  // namespace testtrace
