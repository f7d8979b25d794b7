#include "runners/platform.h"

#include <fmt/format.h>

#include <algorithm>

#include "runners/plan.h"
#include "runners/scratch.h"
#include "runners/tree_filter.h"
#include "runners/vstest_filter.h"
#include "runners/xunit_query.h"
#include "support/environment.h"
#include "support/error.h"
#include "support/file_bytes.h"
#include "support/text.h"

namespace testtrace {
namespace {

using Tests = std::span<const TestChoice>;

// Each narrow_ function returns whether the user has a filter of their own.

void refuse_option(const Arguments& arguments, std::string_view option) {
    if (arguments.find(option)) {
        throw Error(fmt::format("the runner accepts no other filter beside --{}", option));
    }
}

std::string environment(const char* name) {
    return environment_variable(name).value_or("");
}

/// MSTest and NUnit run their VSTest adapters, and read the same settings.
bool narrow_by_settings(Arguments& arguments, Tests tests, const Path& folder, const Path& scratch) {
    auto settings = user_settings(arguments, folder);
    const auto option = arguments.find("filter").value_or("");
    const auto theirs = user_filter(settings, option);
    require_no_explicit_request(tests, theirs);
    if (has_tests_to_run(tests)) {
        leave_out_tests(settings, tests, option);
    } else {
        settings.set(test_case_filter_key, std::string(vstest_filter_for_nothing));
    }
    arguments.set("settings", to_text(write_scratch_file(scratch, ".runsettings", settings.text())));
    return !theirs.empty();
}

/// xUnit has three kinds of filter, and takes only one kind at a time.
std::string xunit_response_file(Arguments& arguments, Tests tests) {
    refuse_option(arguments, "filter-query");
    if (const auto theirs = arguments.find("filter")) {
        const auto ours = vstest_exclusion_filter(tests);
        // xUnit takes about a microsecond for each clause of this kind, for every test.
        constexpr std::ptrdiff_t most_clauses = 1000;
        if (std::ranges::count(ours, '&') >= most_clauses) {
            throw Error("beside --filter, xUnit takes longer to leave out this many tests than to run them");
        }
        if (ours.empty() || contains(*theirs + ours, "\"")) {
            refuse_option(arguments, "filter");
        }
        arguments.remove("filter");
        return fmt::format("--filter \"({})&({})\"\n", *theirs, ours);
    }

    const auto left_out = tests_to_leave_out(tests, NameMatching::IgnoreCase);
    if (!arguments.has_option_starting("filter")) {
        if (const auto queries = xunit_queries_without(left_out); !queries.empty()) {
            return fmt::format("--filter-query\n{}\n", fmt::join(queries, "\n"));
        }
    }

    if (arguments.is_configured("filter-not-method")) {
        refuse_option(arguments, "filter-not-method");
    }
    std::string lines;
    for (const auto& test : left_out) {
        // A response file cannot hold a quote, and nothing escapes a wildcard.
        const auto name = test.full_name();
        if (is_plain_name(name.substr(0, 1)) && name.find_first_of("\"*") == std::string::npos) {
            lines += fmt::format("--filter-not-method \"{}\"\n", name);
        }
    }
    return lines;
}

bool narrow_xunit(Arguments& arguments, Tests tests, const Path& scratch) {
    const bool filtered = arguments.has_option_starting("filter");
    if (has_tests_to_run(tests)) {
        arguments.add_response_file(
            write_scratch_file(scratch, ".rsp", xunit_response_file(arguments, tests)));
    } else {
        arguments.remove("filter");
        arguments.remove("filter-query");
        arguments.set("filter-not-class", "*");
    }
    return filtered;
}

/// No path filter can list tests. So msbuild/hooks/TUnit.cs, compiled into the tests, files each test that a
/// response file names in a comment under another assembly name, and the filter leaves that assembly out.
bool narrow_tunit(Arguments& arguments, Tests tests, const Path& scratch) {
    const auto theirs = arguments.find("treenode-filter").value_or("");
    require_no_explicit_request(tests, theirs);
    if (!has_tests_to_run(tests)) {
        arguments.set("treenode-filter", tree_filter_for_nothing);
        return !theirs.empty();
    }
    std::string lines;
    for (const auto& test : tests_to_leave_out(tests, NameMatching::Exact)) {
        lines += fmt::format("# {}\n", test.full_name());
    }
    arguments.set("treenode-filter", without_assembly(theirs.empty() ? "/**" : theirs, "TestTraceLeftOut"));
    arguments.add_response_file(write_scratch_file(scratch, ".testtrace.rsp", lines));
    return !theirs.empty();
}

bool narrow_framework(Arguments& arguments, Tests tests, const Path& folder, const Path& scratch) {
    const auto framework = tests.front().name.framework;
    if (std::ranges::any_of(tests, [&](const auto& test) { return test.name.framework != framework; })) {
        throw Error("the application holds tests of several frameworks, and can run only one of them");
    }
    switch (framework) {
    case Framework::MSTest:
    case Framework::NUnit:
        return narrow_by_settings(arguments, tests, folder, scratch);
    case Framework::XunitV3:
        return narrow_xunit(arguments, tests, scratch);
    case Framework::TUnit:
        return narrow_tunit(arguments, tests, scratch);
    case Framework::XunitV2:
        break;
    }
    throw Error("xUnit v2 runs on Microsoft.Testing.Platform only through adapters that we do not know");
}

}  // namespace

RunSettings user_settings(const Arguments& arguments, const Path& folder) {
    auto file = arguments.find("settings").value_or("");
    if (file.empty()) {
        constexpr auto* inline_settings = "TESTINGPLATFORM_EXPERIMENTAL_VSTEST_RUNSETTINGS";
        if (const auto xml = environment(inline_settings); !xml.empty()) {
            return {xml, inline_settings};
        }
        file = environment("TESTINGPLATFORM_VSTESTBRIDGE_RUNSETTINGS_FILE");
    }
    return file.empty() ? RunSettings() : RunSettings(read_file(folder / to_path(file)), file);
}

PlatformRun narrow(PlatformRun run, Tests tests, const Path& scratch) {
    if (tests.empty()) {
        return run;
    }
    Arguments arguments(run.arguments, run.assembly, run.folder);
    refuse_option(arguments, "filter-uid");
    const bool filtered = narrow_framework(arguments, tests, run.folder, scratch);

    // With no filter of the user's, a selection of which nothing runs is a fault, and must still fail.
    run.may_run_nothing = filtered || !has_tests_to_run(tests);
    if (run.may_run_nothing) {
        const auto theirs = arguments.find("ignore-exit-code").value_or("");
        arguments.set("ignore-exit-code", theirs.empty() ? "8" : theirs + ";8");
    }
    run.arguments = arguments.words();
    return run;
}

}  // namespace testtrace
