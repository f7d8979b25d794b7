#include "report/filters.h"

#include <algorithm>
#include <tuple>

#include "runners/plan.h"
#include "runners/runsettings.h"
#include "runners/tree_filter.h"
#include "runners/vstest_filter.h"

namespace testtrace {
namespace {

constexpr std::string_view run_everything_line = "RUN_EVERYTHING\n";

bool takes_tree_filter(const TestAssembly& assembly) {
    return uses_framework(assembly.tests, Framework::TUnit);
}

/// An assembly that is listed with no tests in a full run has some that only its runner can find.
bool must_start(const Selection& selection, const TestAssembly& assembly) {
    return has_tests_to_run(assembly.tests) ||
           (selection.run_everything && std::ranges::all_of(assembly.tests, &TestChoice::selected));
}

std::string expression_for(const TestAssembly& assembly, std::size_t limit) {
    const auto filter =
        takes_tree_filter(assembly) ? tree_inclusion_filter(assembly) : vstest_inclusion_filter(assembly);
    return filter && filter->clauses <= limit ? filter->expression : "";
}

/// Adds the tests of `more`. A name that is selected in either is selected, and occurs once.
void join(TestAssembly& joined, const TestAssembly& more) {
    for (const auto& test : more.tests) {
        joined.tests.push_back({test.name, test.selected});
    }
    const auto name = [](const TestChoice& test) {
        return std::tie(test.name.name_space, test.name.type, test.name.method, test.name.framework);
    };
    std::ranges::sort(joined.tests, {},
                      [&](const TestChoice& test) { return std::pair(name(test), !test.selected); });
    joined.tests.erase(std::ranges::unique(joined.tests, {}, name).begin(), joined.tests.end());
}

/// The assemblies with tests to run. The target frameworks of one project become one assembly.
std::vector<TestAssembly> assemblies_by_name(const Selection& selection) {
    std::vector<TestAssembly> joined;
    for (const auto& assembly : selection.assemblies) {
        const auto same = std::ranges::find(joined, assembly.name, &TestAssembly::name);
        join(same == joined.end() ? joined.emplace_back(TestAssembly{assembly.name}) : *same, assembly);
    }
    std::erase_if(joined, [](const TestAssembly& assembly) { return !has_tests_to_run(assembly.tests); });
    return joined;
}

}  // namespace

bool needs_a_run(const Selection& selection) {
    return selection.run_everything || std::ranges::any_of(selection.assemblies, [](const TestAssembly& one) {
               return has_tests_to_run(one.tests);
           });
}

std::vector<AssemblyFilter> assembly_filters(const Selection& selection, std::size_t limit) {
    std::vector<AssemblyFilter> filters;
    for (const auto& assembly : selection.assemblies) {
        if (must_start(selection, assembly)) {
            const bool whole = std::ranges::all_of(assembly.tests, &TestChoice::selected);
            filters.push_back({&assembly, takes_tree_filter(assembly) ? "TreeNode" : "VsTest",
                               whole ? "" : expression_for(assembly, limit)});
        }
    }
    return filters;
}

std::string combined_filter(const Selection& selection, std::size_t limit) {
    auto assemblies = assemblies_by_name(selection);
    if (selection.run_everything || assemblies.empty()) {
        return "";
    }
    if (const auto tree = std::ranges::find_if(assemblies, takes_tree_filter);
        tree != assemblies.end() && assemblies.size() > 1) {
        throw NotExpressible("the filter of " + tree->name +
                             " cannot be joined with those of other assemblies; use --format filter-lines, "
                             "or choose one with --assembly");
    }
    for (std::size_t index = 1; index < assemblies.size(); ++index) {
        join(assemblies.front(), assemblies[index]);
    }
    const auto expression = expression_for(assemblies.front(), limit);
    return expression.empty() ? "" : expression + "\n";
}

std::string filter_lines(const Selection& selection, std::size_t limit) {
    std::string lines;
    for (const auto& [assembly, dialect, expression] : assembly_filters(selection, limit)) {
        const auto file = to_text(assembly->file);
        if (file.find_first_of("\t\n") != std::string::npos) {
            throw NotExpressible(file, "the path holds a tab or a line end; use --format json");
        }
        lines.append(file).append("\t").append(dialect).append("\t").append(expression).append("\n");
    }
    // A loop over the lines must not pass in silence when the test assemblies are not known.
    if (const auto& notice = selection.run_everything;
        notice && (lines.empty() || notice->code == Code::BuildUnreadable)) {
        lines += run_everything_line;
    }
    return lines;
}

std::string write_runsettings(const Selection& selection, const Path& folder) {
    if (selection.run_everything) {
        return std::string(run_everything_line);
    }
    const auto assemblies = assemblies_by_name(selection);
    if (const auto tree = std::ranges::find_if(assemblies, takes_tree_filter); tree != assemblies.end()) {
        throw NotExpressible(
            tree->name + " uses TUnit, which takes no filter from runsettings; use --format filter-lines");
    }
    std::string lines;
    for (const auto& assembly : assemblies) {
        const auto file = folder / to_path(assembly.name + ".runsettings").filename();
        replace_file(file, runsettings_for(assembly));
        lines.append(to_text(file)).append("\n");
    }
    return lines;
}

}  // namespace testtrace
