// The options of the commands that compare builds.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "cli/command_line.h"
#include "report/filters.h"
#include "select/since.h"

namespace testtrace {

struct Request {
    // Which builds.
    std::string folder;
    std::string solution;
    std::vector<std::string> projects;
    std::string configuration = "Release";
    std::string framework;
    std::vector<std::pair<std::string, std::string>> properties;  ///< As in ProjectQuery.
    bool to_run = false;
    std::vector<std::string> include_assemblies;
    std::vector<std::string> exclude_assemblies;
    std::vector<std::string> input_files;
    std::vector<std::pair<std::string, std::string>> input_files_for;  ///< Tests and a path.

    // What to compare them with.
    std::string baseline;  ///< The file that `snapshot` writes and the others read.
    std::string earlier_folder;
    std::string since;
    std::string store;
    std::size_t max_age = default_max_age;
    std::string changed_files;
    std::vector<std::string> full_run_globs = {"**/appsettings*.json", "**/Migrations/**", "**/*.razor",
                                               "**/*.cshtml"};

    // Which tests.
    std::string shard;
    std::string assembly;
    std::string test_framework;
    std::vector<std::string> always_run;

    // What to print.
    std::string format = "json";
    std::string output_folder = ".";
    std::size_t clause_limit = default_clause_limit;
    bool explain = false;
    std::string test;
    std::size_t shard_seconds = 300;
    std::size_t shard_tests = 1000;
    std::size_t most_shards = 16;
};

void add_builds(Options& options, Request& request, const char* folder_option);
void add_store(Options& options, Request& request);
/// The builds, and what to compare them with.
void add_analysis(Options& options, Request& request);
void add_output(Options& options, Request& request);

/// Throws UsageError.
void validate(Request& request, const std::string& folder_option);

}  // namespace testtrace
