#include "report/summary.h"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <vector>

namespace testtrace {

TestCount count_tests(const TestAssembly& assembly) {
    return {static_cast<std::size_t>(std::ranges::count_if(assembly.tests, &TestChoice::selected)),
            assembly.tests.size()};
}

TestCount count_tests(const Selection& selection) {
    TestCount sum;
    for (const auto& assembly : selection.assemblies) {
        const auto count = count_tests(assembly);
        sum.selected += count.selected;
        sum.total += count.total;
    }
    return sum;
}

std::string counted(std::size_t count, std::string_view noun) {
    std::string text = std::to_string(count).append(" ").append(noun);
    if (count == 1) {
        return text;
    }
    return text.ends_with('y') ? text.replace(text.size() - 1, 1, "ies") : text.append("s");
}

std::string_view name_of(Change::Kind kind) {
    constexpr std::array<std::string_view, 7> names = {"changed",  "added",   "removed", "type",
                                                       "assembly", "package", "file"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string describe_changes(const Selection& selection) {
    using enum Change::Kind;
    if (!selection.remark.empty()) {
        return selection.remark;
    }
    std::vector<std::string> parts;
    const auto add = [&](std::string_view noun, std::initializer_list<Change::Kind> kinds) {
        const auto count = std::ranges::count_if(selection.changes, [&](const Change& change) {
            return std::ranges::find(kinds, change.kind) != kinds.end();
        });
        if (count > 0) {
            parts.push_back(counted(static_cast<std::size_t>(count), noun));
        }
    };
    add("method", {Changed, Added, Removed});
    add("type", {Type});
    add("assembly", {Assembly});
    add("package", {Package});
    add("file", {File});

    std::string text = parts.empty() ? "nothing" : parts.front();
    for (std::size_t i = 1; i < parts.size(); ++i) {
        text.append(i + 1 == parts.size() ? " and " : ", ").append(parts[i]);
    }
    return text + " changed" + (selection.base.empty() ? "" : " since " + selection.base);
}

std::string describe_outcome(const Selection& selection) {
    const auto count = count_tests(selection);
    if (selection.run_everything) {
        // The list of tests may be incomplete here, so a number would mislead.
        return "running all tests, " + selection.run_everything->line() +
               (selection.base.empty() ? "" : " (since " + selection.base + ")");
    }
    return "running " + std::to_string(count.selected) + " of " + counted(count.total, "test") +
           (selection.shard.empty() ? "" : " in shard " + selection.shard) + ", " +
           describe_changes(selection);
}

std::string describe_recording(const RecordSummary& summary) {
    return "recorded " + counted(summary.tests, "test") + ", " + std::to_string(summary.traced) +
           " with a trace" +
           (summary.due == 0 ? ""
                             : "; " + std::to_string(summary.due) +
                                   " failed or did not run, and will always be selected") +
           (summary.problem ? ", " + summary.problem->line() : "");
}

std::string project_line(std::string_view project, std::string_view framework, std::string_view text) {
    std::string line = "TestTrace: " + std::string(project);
    if (!framework.empty()) {
        line.append(" (").append(framework).append(")");
    }
    return line.append(": ").append(text);
}

std::string summary_line(const Selection& selection, std::string_view project, std::string_view framework) {
    return project_line(project, framework, describe_outcome(selection));
}

}  // namespace testtrace
