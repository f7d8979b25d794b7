#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/files.h"

namespace testtrace {

/// A file or folder that tests depend on in a way that their code does not show.
struct DeclaredInput {
    Path path;
    std::vector<std::string> tests;  ///< Wildcards on test names. None stands for every test.
};

/// Where a build is, and what the caller knows about it. Only `output` is required. Paths are absolute.
struct BuildLocation {
    Path output;   ///< The folder that holds the test assemblies and what they load.
    Path project;  ///< The test project's file. With the target framework, it names a section of a baseline.

    /// The file name of the one test assembly of interest. Empty stands for all in the folder.
    std::string test_assembly;

    /// The files under the git work tree around the project (or else the output) are inputs. Where there is
    /// no work tree, those under this folder are, and none if it is empty.
    Path fallback_root;

    /// The project's source files. Others in its folder are test data.
    std::optional<std::vector<Path>> compiled_sources;

    /// Names of assemblies that came from packages. Where there is a deps.json, it tells as much.
    std::vector<std::string> package_assemblies;

    /// Wildcards on assembly names, which choose what is compared member by member. An assembly that is left
    /// out is compared whole, like a package.
    std::vector<std::string> include_assemblies;
    std::vector<std::string> exclude_assemblies;

    std::vector<DeclaredInput> inputs;

    /// Files that the caller itself writes or was given, such as a report. They are never inputs.
    std::vector<Path> not_inputs;

    /// Where the search for its repository starts.
    [[nodiscard]] Path home() const { return project.empty() ? output : project.parent_path(); }
};

}  // namespace testtrace
