// The answer to "which tests must run?", as plain data. Runners and reports read it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "frameworks/test_name.h"
#include "select/notice.h"
#include "support/files.h"

namespace testtrace {

/// One link of the chain from a test to a change.
struct Step {
    std::string text;          ///< `Shop.Price.Net()`, or a phrase such as `the properties of Shop.Order`.
    Path assembly;             ///< Set for a method, so that its source line can be looked up.
    std::uint32_t method = 0;  ///< Its row in that assembly's MethodDef table.
};

struct TestChoice {
    TestName name;
    bool selected = false;
    std::string reason;                ///< One phrase. Empty for a test that is left out.
    std::string widening;              ///< The name of the widening that alone selects it, if one does.
    std::vector<std::uint32_t> chain;  ///< Indexes into Selection::steps, from the test to the change.
    /// Each change that it reaches, where `reason` is the nearest. Empty if there are too many to follow.
    std::vector<std::string> all_reasons;

    std::uint32_t microseconds = 0;  ///< How long it took when it was recorded, or 0.
    bool is_linked = false;          ///< It must run in one process with others.
};

struct TestAssembly {
    std::string name;
    Path file;
    std::vector<TestChoice> tests;  ///< All that were found, selected or not, in order of full name.
};

struct Change {
    enum class Kind : std::uint8_t { Changed, Added, Removed, Type, Assembly, Package, File };

    Kind kind{};           ///< The first three are about a method.
    std::string assembly;  ///< Empty for a file.
    std::string name;      ///< `Shop.Price.Net`, a type's name, or a relative path.
    /// It is a method with code that no test can run, or that none did when recorded.
    bool is_unreached = false;
};

/// A rule that selects tests with no chain of plain calls to a change, such as reflection.
struct Widening {
    std::string name;
    std::string source;     ///< The call or library that brought it in most often.
    std::size_t tests = 0;  ///< How many tests only it selects.
};

struct AssemblyChanges {
    std::vector<std::string> added;
    std::vector<std::string> removed;
    std::vector<std::string> changed;
    std::size_t unchanged = 0;
};

struct Selection {
    /// Set when every test must run, with no filter. `assemblies` then lists those that could be read, with
    /// every test selected, and may be incomplete.
    std::optional<Notice> run_everything;

    std::vector<TestAssembly> assemblies;
    std::vector<Step> steps;
    std::vector<Change> changes;
    AssemblyChanges assembly_changes;
    std::vector<Widening> widenings;  ///< The most costly first.
    /// What git or the store gave to compare with, in words. Empty if the user named a file.
    std::string base;
    Path baseline;
    std::string remark;       ///< Said in place of the changes, where nothing was compared.
    std::string shard;        ///< `2/8`, if the selection is only that part.
    std::uint32_t split = 0;  ///< A hash of how all shards were filled.
};

}  // namespace testtrace
