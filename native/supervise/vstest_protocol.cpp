// "Communication" in docs/Overview.md of microsoft/vstest describes these messages. Each is JSON behind its
// length, which takes seven bits a byte, the lowest first.

#include <sstream>

#include "supervise/protocol.h"
#include "supervise/wire.h"
#include "support/environment.h"
#include "support/text.h"

namespace testtrace {
namespace {

constexpr int newest_version = 7;
constexpr unsigned low_bits = 0x7F;
constexpr unsigned more_bytes = 0x80;

std::string framed(const std::string& text) {
    std::string frame;
    auto size = text.size();
    for (; size > low_bits; size >>= 7) {
        frame += static_cast<char>((size & low_bits) | more_bytes);
    }
    return frame.append(1, static_cast<char>(size)).append(text);
}

/// Versions 4 to 7 write these messages alike. The host sees the version only if it comes first.
std::string request(const std::string& type, const Json& payload) {
    return framed(R"({"Version":4,"MessageType":")" + type + R"(","Payload":)" + payload.dump() + "}");
}

TestCase read_case(const Json& test) {
    TestCase found{.id = text_of(test, "Id"),
                   .title = text_of(test, "DisplayName"),
                   .path = text_of(test, "FullyQualifiedName")};
    for (const auto& property : member(test, "Properties")) {
        const auto key = text_of(member(property, "Key"), "Id");
        if (is_one_of(key, {"TestCase.ManagedType", "NUnit.ClassName"})) {
            found.type = text_of(property, "Value");
        } else if (is_one_of(key, {"TestCase.ManagedMethod", "NUnit.MethodName"})) {
            found.method = bare_method(text_of(property, "Value"));
        }
    }
    found.complete_from_path();
    if (found.title.empty()) {
        found.title = found.path;
    }
    return found;
}

/// `01:02:03.5`
Seconds read_duration(const std::string& text) {
    double total = 0;
    std::istringstream parts(text);
    char colon = 0;
    for (double part = 0; parts >> part; parts >> colon) {
        total = total * 60 + part;
    }
    return Seconds(total);
}

Event read_result(const Json& result) {
    // VSTest's outcomes are None, Passed, Failed, Skipped and NotFound. Explicit tests get None.
    using enum Outcome;
    constexpr std::array outcomes = {Skipped, Passed, Failed, Skipped, NotRun};
    Event event{
        Event::Ended,
        read_case(member(result, "TestCase")),
        {outcomes.at(result.value("Outcome", std::size_t())), read_duration(text_of(result, "Duration")),
         text_of(result, "ErrorMessage"), text_of(result, "ErrorStackTrace")}};
    for (const auto& message : member(result, "Messages")) {
        event.result.output += text_of(message, "Text");
    }
    if (const auto title = text_of(result, "DisplayName"); !title.empty()) {
        event.test.title = title;
    }
    return event;
}

void read_found(const Json& tests, std::vector<Event>& events) {
    for (const auto& test : tests) {
        events.push_back({Event::Found, read_case(test)});
        events.back().test.wire = test.dump();
    }
}

/// The host has taken those that ended out of the active tests. One that is in both has started its next row.
void read_progress(const Json& progress, std::vector<Event>& events) {
    for (const auto& result : member(progress, "NewTestResults")) {
        events.push_back(read_result(result));
    }
    for (const auto& test : member(progress, "ActiveTests")) {
        events.push_back({Event::Started, read_case(test)});
    }
}

void complain_if(bool wrong, const std::string& message, std::vector<Event>& events) {
    if (wrong) {
        events.push_back({Event::Complaint, {}, {.message = message}});
    }
}

void read_log(const Json& log, std::vector<Event>& events) {
    constexpr int error_level = 2;
    const auto text = text_of(log, "Message");
    if (matches_wildcard("[xUnit.net *] *Starting: *", text)) {
        events.push_back({Event::Began});
    }
    // xUnit logs each failed test as an error too.
    complain_if(member(log, "MessageLevel") == error_level && !trim(text).ends_with("[FAIL]"), text, events);
}

void read_message(const Json& message, std::vector<Event>& events) {
    const auto type = text_of(message, "MessageType");
    const auto& payload = member(message, "Payload");
    if (type == "ProtocolVersion") {
        events.push_back({Event::Greeted});
    } else if (type == "TestDiscovery.TestFound") {
        read_found(payload, events);
    } else if (type == "TestDiscovery.Completed") {
        read_found(member(payload, "LastDiscoveredTests"), events);
        complain_if(member(payload, "IsAborted") == true, "the host gave up listing the tests", events);
        events.push_back({Event::Listed});
    } else if (type == "TestExecution.StatsChange") {
        read_progress(payload, events);
    } else if (type == "TestExecution.Completed") {
        read_progress(member(payload, "LastRunTests"), events);
        const auto& end = member(payload, "TestRunCompleteArgs");
        complain_if(member(end, "IsAborted") == true || !member(end, "Error").is_null(),
                    "the host gave up the run: " + text_of(member(end, "Error"), "Message"), events);
        events.push_back({Event::Finished});
    } else if (type == "TestSession.Message") {
        read_log(payload, events);
    } else {
        complain_if(type == "ProtocolError", payload.dump(), events);
    }
}

class VSTestProtocol : public Protocol {
public:
    explicit VSTestProtocol(const Launch& launch) : launch_(launch) {}

    [[nodiscard]] std::vector<std::string> arguments(const std::string& port,
                                                     const Path& /*scratch*/) const override {
        return {"--port",
                port,
                "--endpoint",
                "127.0.0.1:" + port,
                "--role",
                "client",
                "--parentprocessid",
                std::to_string(own_process_id()),
                "--telemetryoptedin",
                "false"};
    }

    [[nodiscard]] std::string greeting() const override {
        return framed(Json{{"MessageType", "ProtocolVersion"}, {"Payload", newest_version}}.dump());
    }

    [[nodiscard]] std::string discovery() const override {
        return request("TestDiscovery.Initialize", adapters()) +
               request("TestDiscovery.Start", {{"AdapterSourceMap", sources()},
                                               {"FrequencyOfDiscoveredTestsEvent", 1000},
                                               {"DiscoveredTestEventTimeout", "00:00:01"},
                                               {"RunSettings", launch_.settings},
                                               {"TestCaseFilter", filter()}});
    }

    [[nodiscard]] std::string run(std::span<const TestCase* const> tests) const override {
        Json criteria{{"RunSettings", launch_.settings},
                      {"TestExecutionContext",
                       {{"FrequencyOfRunStatsChangeEvent", 1000},
                        {"RunStatsChangeEventTimeout", "00:00:00.1"},
                        {"TestCaseFilter", tests.empty() ? filter() : Json()}}}};
        if (tests.empty()) {
            criteria["AdapterSourceMap"] = sources();
        }
        for (const auto* test : tests) {
            criteria["Tests"].push_back(Json::parse(test->wire));
        }
        return request("TestExecution.Initialize", adapters()) +
               request(tests.empty() ? "TestExecution.StartWithSources" : "TestExecution.StartWithTests",
                       criteria);
    }

    [[nodiscard]] std::string farewell() const override { return request("TestSession.Terminate", {}); }

    bool read(std::string_view& received, std::vector<Event>& events) const override {
        std::size_t size = 0;
        for (std::size_t used = 0; used < std::min<std::size_t>(received.size(), 5); ++used) {
            const auto byte = static_cast<unsigned char>(received[used]);
            size |= static_cast<std::size_t>(byte & low_bits) << (7 * used);
            if (byte < more_bytes) {
                if (received.size() <= used + size) {
                    break;
                }
                read_message(Json::parse(received.substr(used + 1, size)), events);
                received.remove_prefix(used + 1 + size);
                return true;
            }
        }
        return false;
    }

private:
    [[nodiscard]] Json filter() const { return launch_.filter.empty() ? Json() : Json(launch_.filter); }
    [[nodiscard]] Json sources() const { return {{"_none_", Json::array({to_text(launch_.assembly)})}}; }
    [[nodiscard]] Json adapters() const {
        auto paths = Json::array();
        std::ranges::transform(launch_.adapters, std::back_inserter(paths), to_text);
        return paths;
    }

    const Launch& launch_;
};

}  // namespace

std::unique_ptr<Protocol> vstest_protocol(const Launch& launch) {
    return std::make_unique<VSTestProtocol>(launch);
}

}  // namespace testtrace
