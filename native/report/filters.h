// A selection in the forms that a script hands to a test runner.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "select/selection.h"
#include "support/error.h"

namespace testtrace {

/// The answer is known, but the format that was asked for cannot hold it.
struct NotExpressible : Error {
    using Error::Error;
};

inline constexpr std::size_t default_clause_limit = 200;

struct AssemblyFilter {
    const TestAssembly* assembly;
    std::string_view dialect;  ///< `VsTest` or `TreeNode`
    std::string expression;    ///< Empty for the whole assembly.
};

/// Whether a runner has anything to start.
bool needs_a_run(const Selection& selection);

/// One for each assembly that has tests to run. One that would need more than `limit` names runs whole.
std::vector<AssemblyFilter> assembly_filters(const Selection& selection, std::size_t limit);

/// One line with an expression for all assemblies, or no text for every test and for none.
std::string combined_filter(const Selection& selection, std::size_t limit);

/// A line for each of `assembly_filters`: the file, the dialect and the expression, with tabs between.
std::string filter_lines(const Selection& selection, std::size_t limit);

/// Writes `<assembly>.runsettings` for each assembly that has tests to run,
/// and returns a line with the path of each.
std::string write_runsettings(const Selection& selection, const Path& folder);

}  // namespace testtrace
