#include "report/result_files.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <pugixml.hpp>
#include <sstream>

#include "report/run_text.h"
#include "support/hash.h"

namespace testtrace {
namespace {

/// The length of the character at the front, or zero if XML cannot hold it or it is not UTF-8.
std::size_t legal_length(std::string_view text) {
    const auto byte = [&](std::size_t index) {
        return index < text.size() ? static_cast<unsigned char>(text[index]) : 0U;
    };
    if (byte(0) < 0x80) {
        return byte(0) >= ' ' || byte(0) == '\t' || byte(0) == '\n' || byte(0) == '\r' ? 1 : 0;
    }
    const std::size_t length = byte(0) >= 0xF0 ? 4 : (byte(0) >= 0xE0 ? 3 : 2);
    auto code = byte(0) & (0xFFU >> (length + 1));
    for (std::size_t index = 1; index < length; ++index) {
        if ((byte(index) & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (byte(index) & 0x3F);
    }
    const unsigned least = length == 2 ? 0x80 : (length == 3 ? 0x800 : 0x10000);
    const bool is_character =
        code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF) && code != 0xFFFE && code != 0xFFFF;
    return byte(0) >= 0xC2 && byte(0) <= 0xF4 && code >= least && is_character ? length : 0;
}

std::string legal_text(std::string_view text) {
    std::string legal;
    while (!text.empty()) {
        const auto length = legal_length(text);
        legal += length == 0 ? "?" : text.substr(0, length);
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return legal;
}

using Attributes = std::initializer_list<std::pair<const char*, std::string>>;

pugi::xml_node add(pugi::xml_node parent, const char* name, Attributes attributes = {}) {
    auto node = parent.append_child(name);
    for (const auto& [key, value] : attributes) {
        node.append_attribute(key) = legal_text(value).c_str();
    }
    return node;
}

void add_text(pugi::xml_node parent, const char* name, const std::string& text) {
    if (!text.empty()) {
        parent.append_child(name).text() = legal_text(text).c_str();
    }
}

std::string saved(const pugi::xml_document& document) {
    std::ostringstream stream;
    document.save(stream, "  ", pugi::format_default, pugi::encoding_utf8);
    return stream.str();
}

/// Calls `visit` for each test that has a result, and for each problem.
template <typename Visit>
void for_each_result(const Module& module, Visit visit) {
    for (const auto* entry : module.results()) {
        visit(*entry);
    }
    for (std::size_t index = 0; index < module.problems.size(); ++index) {
        const auto method = fmt::format("Problem{}", index + 1);
        visit(Entry{.test = {.type = "TestTrace", .method = method},
                    .name = "TestTrace." + method,
                    .result = Result{.outcome = Outcome::Failed, .message = module.problems[index].line()}});
    }
}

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
    auto output = add(add(root.child("Results"), "UnitTestResult",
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
        const auto error = add(output, "ErrorInfo");
        add_text(error, "Message", message);
        add_text(error, "StackTrace", result.stack);
    }
    const auto definition = add(root.child("TestDefinitions"), "UnitTest",
                                {{"name", entry.name}, {"storage", assembly}, {"id", id}});
    add(definition, "Execution", {{"id", execution}});
    add(definition, "TestMethod",
        {{"codeBase", assembly},
         {"adapterTypeName", "executor://testtrace"},
         {"className", entry.test.type},
         {"name", entry.test.method}});
    add(root.child("TestEntries"), "TestEntry",
        {{"testId", id}, {"executionId", execution}, {"testListId", default_list}});
}

void add_junit_counts(pugi::xml_node node, const Tally& tally, Seconds duration) {
    const auto failures = tally.of(Outcome::Failed);
    node.append_attribute("tests") = tally.total() + tally.problems;
    node.append_attribute("failures") = failures + tally.problems;
    node.append_attribute("errors") = tally.bad() - failures;
    node.append_attribute("skipped") = tally.of(Outcome::Skipped);
    node.append_attribute("time") = fmt::format("{:.3f}", duration.count()).c_str();
}

}  // namespace

std::string trx_report(std::span<const Module> modules, std::chrono::system_clock::time_point start,
                       Seconds duration) {
    const auto run = static_cast<Hash>(start.time_since_epoch().count());
    const auto begun = timestamp(start);
    pugi::xml_document document;
    auto root = add(document, "TestRun",
                    {{"id", guid_of("run", run)},
                     {"name", "TestTrace " + begun},
                     {"xmlns", "http://microsoft.com/schemas/VisualStudio/TeamTest/2010"}});
    add(root, "Times",
        {{"creation", begun},
         {"queuing", begun},
         {"start", begun},
         {"finish", timestamp(start + std::chrono::duration_cast<std::chrono::milliseconds>(duration))}});
    for (const auto* section : {"Results", "TestDefinitions", "TestEntries"}) {
        add(root, section);
    }
    add(add(root, "TestLists"), "TestList", {{"name", "Results Not in a List"}, {"id", default_list}});
    for (const auto& module : modules) {
        for_each_result(module, [&](const Entry& entry) { add_trx_test(root, module, entry, run); });
    }
    const auto tally = tally_of(modules);
    const auto failed = tally.bad() + tally.problems;
    const auto passed = tally.of(Outcome::Passed);
    add(add(root, "ResultSummary", {{"outcome", failed > 0 ? "Failed" : "Completed"}}), "Counters",
        {{"total", std::to_string(tally.total() + tally.problems)},
         {"executed", std::to_string(passed + failed)},
         {"passed", std::to_string(passed)},
         {"failed", std::to_string(failed)},
         {"notExecuted", std::to_string(tally.of(Outcome::Skipped))}});
    return saved(document);
}

std::string junit_report(std::span<const Module> modules, Seconds duration) {
    pugi::xml_document document;
    const auto root = add(document, "testsuites", {{"name", "TestTrace"}});
    add_junit_counts(root, tally_of(modules), duration);
    for (const auto& module : modules) {
        const auto suite = add(root, "testsuite", {{"name", module.label}});
        Seconds total{};
        for_each_result(module, [&](const Entry& entry) {
            const auto& result = *entry.result;
            total += result.duration;
            const auto prefix = entry.test.type + ".";
            const auto test =
                add(suite, "testcase",
                    {{"classname", entry.test.type},
                     {"name", entry.name.substr(entry.name.starts_with(prefix) ? prefix.size() : 0)},
                     {"time", fmt::format("{:.3f}", result.duration.count())}});
            if (result.outcome == Outcome::Skipped) {
                add(test, "skipped", {{"message", result.message}});
            } else if (is_bad(result.outcome)) {
                add(test, result.outcome == Outcome::Failed ? "failure" : "error",
                    {{"type", std::string(name_of(result.outcome))}, {"message", result.message}})
                    .text() = legal_text(result.stack).c_str();
            }
            add_text(test, "system-out", result.output);
        });
        add_junit_counts(suite, tally_of({&module, 1}), total);
    }
    return saved(document);
}

}  // namespace testtrace
