// What a build's output folder holds.
#pragma once

#include <memory>

#include "build/location.h"
#include "build/tree.h"
#include "image/assembly.h"

namespace testtrace {

/// Baselines store these letters.
enum class Role : char {
    Own = 'O',        ///< Code of the solution, which is compared member by member.
    Package = 'P',    ///< Other managed code, or its satellite, which is compared whole.
    Runner = 'R',     ///< The test framework, its adapter, the host, or their settings.
    Satellite = 'S',  ///< Translated resources of own code.
    Native = 'N',
    Data = 'D',
};

struct OutputFile : HashedFile {
    Role role = Role::Data;
};

struct OwnAssembly {
    std::string path;  ///< Relative to the output.
    Hash hash = 0;
    std::unique_ptr<Assembly> image;

    /// One in a subfolder is a plugin, or a stale copy. The runner never looks there for tests.
    [[nodiscard]] bool is_top_level() const { return folder_of(path).empty(); }
};

struct Output {
    Path folder;

    // These describe the assembly that the folder was built for, and are empty where that is not known.
    std::string name;
    std::string framework;
    std::string configuration;

    std::vector<OutputFile> files;  ///< Sorted by path. The own assemblies are among them.
    std::vector<OwnAssembly> own;
    std::vector<std::string> project_names;
};

/// Throws Error if the folder, a file in it, or an assembly that deps.json promises cannot be read.
Output read_output(const BuildLocation& build);

/// The assembly that a file in the output holds or translates: `Shop` for `de/Shop.resources.dll`.
std::string_view assembly_name_of(std::string_view path);

}  // namespace testtrace
