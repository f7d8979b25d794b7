#include "cli/request.h"

#include <array>

namespace testtrace {

void add_builds(Options& options, Request& request, const char* folder_option) {
    options.section("The builds (one of the first three)");
    options.add("--solution", "FILE", request.solution, "A .sln, .slnx or .slnf file");
    options.add("--project", "FILE...", request.projects, "Projects, with those that they refer to");
    options.add(folder_option, "DIR", request.folder, "One output folder");
    options.add("-c,--configuration", "NAME", request.configuration,
                "The configuration that was built (default: Release)");
    options.add("-f,--framework", "NAME", request.framework,
                "One target framework, such as net10.0 (default: all)");

    options.section("What is compared (give the same to snapshot and analyze)");
    options.add("--include-assemblies", "GLOB...", request.include_assemblies,
                "Compare only these member by member, and others whole");
    options.add("--exclude-assemblies", "GLOB...", request.exclude_assemblies, "Compare these whole");
    options.add("--input-file", "PATH...", request.input_files,
                "Files or folders on which every test depends");
    options.add("--input-file-for", "TESTS PATH", request.input_files_for,
                "A file or folder on which the tests that match depend");
}

void add_store(Options& options, Request& request) {
    options.add("--store", "DIR", request.store, "Where baselines are kept by commit (default: .testtrace)");
}

void add_analysis(Options& options, Request& request) {
    add_builds(options, request, "--current");
    options.section("The changes (the first that is usable)");
    options.add("--manifest", "FILE", request.baseline, "A baseline from snapshot");
    options.add("--baseline", "DIR", request.earlier_folder, "The output folder of an earlier build");
    options.add("--since", "REF", request.since, "The merge base with this branch or commit");
    add_store(options, request);
    options.add("--max-age", "N", request.max_age,
                "Use a baseline up to N commits older than the merge base (default: 50)");
    options.add("--changed-files", "FILE", request.changed_files,
                "A unified diff, or lines of PATH, PATH:12 or PATH:12-34");

    options.section("The tests");
    options.add("--always-run", "PATTERN...", request.always_run, "Select the tests whose full names match");
    options.add("--force-full-run-paths", "GLOB...", request.full_run_globs,
                "Select everything if one of --changed-files matches (default:\n**/appsettings*.json "
                "**/Migrations/** **/*.razor **/*.cshtml)");
    options.add("--shard", "N/COUNT", request.shard, "Select only this part, as in 2/8");
    options.add("--assembly", "NAME", request.assembly, "Consider one test assembly only");
    options.add("--test-framework", "NAME", request.test_framework,
                "Consider only xunit, nunit, mstest or tunit");
}

void add_output(Options& options, Request& request) {
    options.section("The output");
    options.add("--format", "NAME", request.format, "json (default), filter, filter-lines or runsettings");
    options.add("--output-dir", "DIR", request.output_folder, "Where runsettings files go (default: .)");
    options.add("--max-filter-clauses", "N", request.clause_limit,
                "Print no filter with more names than this (default: 200)");
    options.flag("--explain", request.explain, "Print the changes, the tests and the calls between them");
}

void validate(Request& request, const std::string& folder_option) {
    const std::array sources = {!request.solution.empty(), !request.projects.empty(),
                                !request.folder.empty()};
    if (std::ranges::count(sources, true) != 1) {
        throw UsageError("give one of --solution, --project and " + folder_option);
    }
    require_choice("--format", request.format, {"json", "filter", "filter-lines", "runsettings"});
    if (!request.test_framework.empty()) {
        require_choice("--test-framework", request.test_framework, {"xunit", "nunit", "mstest", "tunit"});
    }
}

}  // namespace testtrace
