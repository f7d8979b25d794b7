#include <fmt/chrono.h>
#include <fmt/format.h>

#include "report/result_files.h"
#include "report/result_xml.h"
#include "report/run_text.h"
#include "support/hash.h"

namespace testtrace {
namespace {

std::string message_of(const Result& result) {
    return result.outcome <= Outcome::Passed || result.outcome == Outcome::Failed
               ? result.message
               : fmt::format("{}: {}", name_of(result.outcome), result.message);
}

std::string guid_of(std::string_view text, Hash seed) {
    const auto digits = fmt::format("{:016x}{:016x}", hash_of(text, seed), hash_of(text, ~seed));
    return fmt::format("{}-{}-{}-{}-{}", digits.substr(0, 8), digits.substr(8, 4), digits.substr(12, 4),
                       digits.substr(16, 4), digits.substr(20));
}

std::string timestamp(std::chrono::system_clock::time_point time) {
    return fmt::format("{:%Y-%m-%dT%H:%M:%S}+00:00", fmt::gmtime(std::chrono::system_clock::to_time_t(time)));
}

std::string time_span(Seconds time) {
    constexpr long long per_second = 10'000'000;
    const auto ticks = static_cast<long long>(time.count() * per_second);
    const auto seconds = ticks / per_second;
    return fmt::format("{:02}:{:02}:{:02}.{:07}", seconds / 3600, seconds / 60 % 60, seconds % 60,
                       ticks % per_second);
}

// TRX has these fixed ids for a unit test, and for results that are in no list.
constexpr auto* unit_test_type = "13cdc9d9-ddb5-4fa4-a97d-d965ccfc6d4b";
constexpr auto* default_list = "8c84fa94-04c1-424b-9868-57a2d4851a1d";

/// TRX also has Timeout and Aborted, but readers count only Failed as a failure.
const char* trx_outcome(Outcome outcome) {
    return is_bad(outcome) ? "Failed" : (outcome == Outcome::Passed ? "Passed" : "NotExecuted");
}

void add_trx_test(pugi::xml_node root, const Module& module, const Entry& entry, Hash run) {
    const auto& result = *entry.result;
    const auto id = guid_of(module.label + entry.name, 0);
    const auto execution = guid_of(id, run);
    const auto assembly = to_text(module.launch.assembly);
    auto output = add_element(add_element(root.child("Results"), "UnitTestResult",
                                          {{"executionId", execution},
                                           {"testId", id},
                                           {"testName", entry.name},
                                           {"duration", time_span(result.duration)},
                                           {"testType", unit_test_type},
                                           {"outcome", trx_outcome(result.outcome)},
                                           {"testListId", default_list}}),
                              "Output");
    add_text(output, "StdOut", result.output);
    if (const auto message = message_of(result); !message.empty() || !result.stack.empty()) {
        const auto error = add_element(output, "ErrorInfo");
        add_text(error, "Message", message);
        add_text(error, "StackTrace", result.stack);
    }
    const auto definition = add_element(root.child("TestDefinitions"), "UnitTest",
                                        {{"name", entry.name}, {"storage", assembly}, {"id", id}});
    add_element(definition, "Execution", {{"id", execution}});
    add_element(definition, "TestMethod",
                {{"codeBase", assembly},
                 {"adapterTypeName", "executor://testtrace"},
                 {"className", entry.test.type},
                 {"name", entry.test.method}});
    add_element(root.child("TestEntries"), "TestEntry",
                {{"testId", id}, {"executionId", execution}, {"testListId", default_list}});
}

}  // namespace

std::string trx_report(std::span<const Module> modules, std::chrono::system_clock::time_point start,
                       Seconds duration) {
    const auto run = static_cast<Hash>(start.time_since_epoch().count());
    const auto begun = timestamp(start);
    pugi::xml_document document;
    auto root = add_element(document, "TestRun",
                            {{"id", guid_of("run", run)},
                             {"name", "TestTrace " + begun},
                             {"xmlns", "http://microsoft.com/schemas/VisualStudio/TeamTest/2010"}});
    add_element(
        root, "Times",
        {{"creation", begun},
         {"queuing", begun},
         {"start", begun},
         {"finish", timestamp(start + std::chrono::duration_cast<std::chrono::milliseconds>(duration))}});
    for (const auto* section : {"Results", "TestDefinitions", "TestEntries"}) {
        add_element(root, section);
    }
    add_element(add_element(root, "TestLists"), "TestList",
                {{"name", "Results Not in a List"}, {"id", default_list}});
    for (const auto& module : modules) {
        for_each_result(module, [&](const Entry& entry) { add_trx_test(root, module, entry, run); });
    }
    const auto tally = tally_of(modules);
    const auto failed = tally.bad() + tally.problems;
    const auto passed = tally.of(Outcome::Passed);
    add_element(add_element(root, "ResultSummary", {{"outcome", failed > 0 ? "Failed" : "Completed"}}),
                "Counters",
                {{"total", std::to_string(tally.total() + tally.problems)},
                 {"executed", std::to_string(passed + failed)},
                 {"passed", std::to_string(passed)},
                 {"failed", std::to_string(failed)},
                 {"notExecuted", std::to_string(tally.of(Outcome::Skipped))}});
    return xml_text(document);
}

}  // namespace testtrace
