#pragma once

#include <cstddef>
#include <string>

namespace testtrace {

/// An expression for a command line that names the tests to run.
struct Filter {
    std::string expression;   ///< Matches no test where there is none to run. Never empty.
    std::size_t clauses = 0;  ///< How many names it holds.
};

}  // namespace testtrace
