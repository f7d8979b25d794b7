// JSON-RPC 2.0, with a `Content-Length` header before each message.

#include "supervise/protocol.h"
#include "supervise/wire.h"
#include "support/environment.h"
#include "support/text.h"

namespace testtrace {
namespace {

// A process gets each request once at most, so the kind of a request serves as its id.
constexpr int greeting_id = 1;
constexpr int discovery_id = 2;
constexpr int run_id = 3;

std::string framed(const char* method, const Json& parameters, int id = 0) {
    Json message{{"jsonrpc", "2.0"}, {"method", method}, {"params", parameters}};
    if (id != 0) {
        message["id"] = id;
    }
    const auto text = message.dump();
    return "Content-Length: " + std::to_string(text.size()) +
           "\r\nContent-Type: application/testingplatform\r\n\r\n" + text;
}

TestCase read_node_case(const Json& node) {
    TestCase test{.id = text_of(node, "uid"),
                  .title = text_of(node, "display-name"),
                  .type = text_of(node, "location.type"),
                  .method = bare_method(text_of(node, "location.method")),
                  .path = text_of(node, "uid")};
    if (const auto space = text_of(node, "location.namespace");
        !space.empty() && !test.type.starts_with(space + ".")) {
        test.type = space + "." + test.type;
    }

    return test;
}

void read_node(const Json& node, std::vector<Event>& events) {
    const auto state = text_of(node, "execution-state");
    if (state.empty()) {
        return;  // It only groups tests.
    }
    auto& event = events.emplace_back(Event{Event::Ended, read_node_case(node)});
    if (state == "discovered") {
        event.kind = Event::Found;
        event.test.wire = Json{{"uid", event.test.id}, {"display-name", event.test.title}}.dump();
    } else if (state == "in-progress") {
        event.kind = Event::Started;
    } else {
        const auto& time = member(node, "time.duration-ms");
        event.result = {
            state == "passed" ? Outcome::Passed : (state == "skipped" ? Outcome::Skipped : Outcome::Failed),
            Seconds(time.is_number() ? time.get<double>() / 1000 : 0), text_of(node, "error.message"),
            text_of(node, "error.stacktrace"),
            text_of(node, "standardOutput") + text_of(node, "standardError")};
    }
}

void read_notification(const Json& message, std::vector<Event>& events) {
    const auto method = text_of(message, "method");
    const auto& parameters = member(message, "params");
    if (method == "testing/testUpdates/tests") {
        for (const auto& change : member(parameters, "changes")) {
            read_node(member(change, "node"), events);
        }
    } else if (method == "client/log" && is_one_of(text_of(parameters, "level"), {"Error", "Critical"})) {
        events.push_back({Event::Complaint, {}, {.message = text_of(parameters, "message")}});
    } else if (method.empty()) {
        if (const auto& error = member(message, "error"); !error.is_null()) {
            events.push_back({Event::Complaint, {}, {.message = text_of(error, "message")}});
        }
        const auto& id = member(message, "id");
        events.push_back(
            {id == greeting_id ? Event::Greeted : (id == discovery_id ? Event::Listed : Event::Finished)});
    }
}

class PlatformProtocol : public Protocol {
public:
    explicit PlatformProtocol(const Launch& launch) : launch_(launch) {}

    [[nodiscard]] std::vector<std::string> arguments(const std::string& port,
                                                     const Path& scratch) const override {
        std::vector<std::string> words{"--server", "--client-host", "127.0.0.1", "--client-port", port};
        if (!launch_.settings.empty()) {
            const auto file = scratch / "test.runsettings";
            replace_file(file, launch_.settings);
            words.insert(words.end(), {"--settings", to_text(file)});
        }
        return words;
    }

    [[nodiscard]] std::string greeting() const override {
        return framed("initialize",
                      {{"processId", own_process_id()},
                       {"clientInfo", {{"name", "testtrace"}, {"version", "1.0.0"}}},
                       {"capabilities", {{"testing", {{"debuggerProvider", false}}}}}},
                      greeting_id);
    }

    [[nodiscard]] std::string discovery() const override {
        return request("testing/discoverTests", discovery_id, {});
    }

    [[nodiscard]] std::string run(std::span<const TestCase* const> tests) const override {
        // NUnit's adapter throws at a blank in a name, outside its arguments. All tests are then asked for.
        const bool is_unnameable = launch_.is_nunit && std::ranges::any_of(tests, [](const TestCase* test) {
                                       return test->id.find(' ') < test->id.find('(');
                                   });
        return request("testing/runTests", run_id, is_unnameable ? tests.first(0) : tests);
    }

    [[nodiscard]] std::string farewell() const override { return framed("exit", Json::object()); }

    bool read(std::string_view& received, std::vector<Event>& events) const override {
        constexpr std::string_view length_header = "Content-Length:";
        // The server ends its lines as its system does.
        auto rest = received;
        std::size_t size = 0;
        for (auto end = rest.find('\n'); end != std::string_view::npos; end = rest.find('\n')) {
            const auto header = trim(rest.substr(0, end));
            rest.remove_prefix(end + 1);
            if (header.starts_with(length_header)) {
                size = std::stoul(std::string(header.substr(length_header.size())));
            } else if (header.empty()) {
                if (rest.size() < size) {
                    break;
                }
                read_notification(Json::parse(rest.substr(0, size)), events);
                received = rest.substr(size);
                return true;
            }
        }
        return false;
    }

private:
    [[nodiscard]] std::string request(const char* method, int id,
                                      std::span<const TestCase* const> tests) const {
        Json parameters{{"runId", "00000000-0000-0000-0000-00000000000" + std::to_string(id)}};
        for (const auto* test : tests) {
            parameters["tests"].push_back(Json::parse(test->wire));
        }
        if (tests.empty() && !launch_.filter.empty()) {
            parameters["filter"] = launch_.filter;
        }
        return framed(method, parameters, id);
    }

    const Launch& launch_;
};

}  // namespace

std::unique_ptr<Protocol> platform_protocol(const Launch& launch) {
    return std::make_unique<PlatformProtocol>(launch);
}

}  // namespace testtrace
