// What a project is built from, over all its target frameworks and conditions.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "projects/facts.h"
#include "projects/outline.h"
#include "projects/paths.h"

namespace testtrace {

/// Ids are in lower case.
struct PackageUse {
    std::set<std::string> direct;
    std::set<std::string> overridden;  ///< Those of the above that ignore the central version.
    /// For a central version that is set anew, how many of the project's imports no longer have a say.
    std::map<std::string, std::size_t> replaced;
    bool pins_transitively = false;
    bool has_others = false;  ///< Its SDK may add any package.
};

enum class TestRole : std::uint8_t {
    Never,   ///< It says so.
    NoSign,  ///< Only a project that it references could make it one.
    Unsure,  ///< It depends on conditions.
    Tests,
};

/// Paths are absolute.
struct ProjectInputs {
    std::string file;
    bool is_traversal = false;            ///< It only lists other projects.
    std::vector<std::string> frameworks;  ///< In lower case. Empty if they are not known.

    std::vector<std::string> imports;    ///< As in the outline.
    std::vector<std::string> consulted;  ///< Paths and globs whose content or absence steers the evaluation.
    std::vector<std::string> files;      ///< Paths and globs that it names.
    std::vector<std::string> compiled;   ///< Those of them that are sources.
    std::vector<std::string> disowned;   ///< Globs for the files in its folder that it does not take in.

    std::vector<std::string> references;  ///< Projects that exist.
    /// Globs for references and imports, which an evaluation of the work tree shows only while they exist.
    std::vector<std::string> missed_if_deleted;
    PackageUse packages;

    TestRole test_role = TestRole::NoSign;
    bool has_test_framework = false;
    bool always_runs = false;                  ///< It sets `TestTraceAlwaysRun`.
    std::vector<std::string> declared_inputs;  ///< Its `TestTraceInput` items.

    std::string doubt;  ///< Why the outline is not enough. Empty if it is.
    std::string error;  ///< Why MSBuild cannot evaluate it.
};

/// `projects` are those that a reference with wildcards can mean.
/// `facts` add to the outline, and may be empty.
ProjectInputs read_inputs(Outline outline, const Facts& facts, const PathIndex& projects, BuildFiles& files);

/// False only if a condition on or around `element` rules out the project's name or all its frameworks.
bool may_apply(pugi::xml_node element, const ProjectInputs& project);

}  // namespace testtrace
