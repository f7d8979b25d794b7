#include <fmt/format.h>

#include "report/result_files.h"
#include "report/result_xml.h"
#include "report/run_text.h"

namespace testtrace {
namespace {

void add_junit_counts(pugi::xml_node node, const Tally& tally, Seconds duration) {
    const auto failures = tally.of(Outcome::Failed);
    node.append_attribute("tests") = tally.total() + tally.problems;
    node.append_attribute("failures") = failures + tally.problems;
    node.append_attribute("errors") = tally.bad() - failures;
    node.append_attribute("skipped") = tally.of(Outcome::Skipped);
    node.append_attribute("time") = fmt::format("{:.3f}", duration.count()).c_str();
}

}  // namespace

std::string junit_report(std::span<const Module> modules, Seconds duration) {
    pugi::xml_document document;
    const auto root = add_element(document, "testsuites", {{"name", "TestTrace"}});
    add_junit_counts(root, tally_of(modules), duration);
    for (const auto& module : modules) {
        const auto suite = add_element(root, "testsuite", {{"name", module.label}});
        Seconds total{};
        for_each_result(module, [&](const Entry& entry) {
            const auto& result = *entry.result;
            total += result.duration;
            const auto prefix = entry.test.type + ".";
            const auto test =
                add_element(suite, "testcase",
                            {{"classname", entry.test.type},
                             {"name", entry.name.substr(entry.name.starts_with(prefix) ? prefix.size() : 0)},
                             {"time", fmt::format("{:.3f}", result.duration.count())}});
            if (result.outcome == Outcome::Skipped) {
                add_element(test, "skipped", {{"message", result.message}});
            } else if (is_bad(result.outcome)) {
                add_element(test, result.outcome == Outcome::Failed ? "failure" : "error",
                            {{"type", std::string(name_of(result.outcome))}, {"message", result.message}})
                    .text() = legal_xml(result.stack).c_str();
            }
            add_text(test, "system-out", result.output);
        });
        add_junit_counts(suite, tally_of({&module, 1}), total);
    }
    return xml_text(document);
}

}  // namespace testtrace
