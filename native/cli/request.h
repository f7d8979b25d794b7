// What the user asked for, as typed.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "report/filters.h"

namespace testtrace {

enum class Command : std::uint8_t { Snapshot, Analyze, Explain };

enum class ExitCode : std::uint8_t { Success, Failure, NotExpressible, NothingToRun };

/// A mistake in what the user typed.
struct UsageError : Error {
    using Error::Error;
};

struct Request {
    Command command{};
    bool verbose = false;
    bool quiet = false;

    // Which builds.
    std::string folder;
    std::string solution;
    std::vector<std::string> projects;
    std::string configuration = "Release";
    std::string framework;
    std::vector<std::string> include_assemblies;
    std::vector<std::string> exclude_assemblies;
    std::vector<std::string> input_files;
    std::vector<std::pair<std::string, std::string>> input_files_for;  ///< Tests and a path.

    // What to compare them with.
    std::string baseline;  ///< The file that `snapshot` writes and the others read.
    std::string earlier_folder;
    std::string changed_files;
    std::vector<std::string> full_run_globs = {"**/appsettings*.json", "**/Migrations/**", "**/*.razor",
                                               "**/*.cshtml"};

    // Which tests.
    std::string assembly;
    std::string test_framework;
    std::vector<std::string> always_run;

    // What to print.
    std::string format = "json";
    std::string output_folder = ".";
    std::size_t clause_limit = default_clause_limit;
    bool explain = false;
    std::string test;
};

}  // namespace testtrace
