// The two languages in which a test process can be asked to list and run tests. Both are JSON over a socket.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "supervise/launch.h"
#include "supervise/test_case.h"

namespace testtrace {

struct Event {
    enum Kind : std::uint8_t {
        Greeted,   ///< The answer to `greeting`.
        Found,     ///< `test`
        Listed,    ///< The end of `discovery`.
        Began,     ///< The framework has started on the assembly.
        Started,   ///< `test`
        Ended,     ///< `test` and `result`. The title may be that of one row.
        Finished,  ///< The end of `run`.
        Complaint  ///< An error in `result.message`, which belongs to no test.
    };
    Kind kind{};
    TestCase test;
    Result result;
};

/// Requests are the bytes to send. The next is sent only when the last has been answered.
class Protocol {
public:
    virtual ~Protocol() = default;

    /// The arguments that make the process connect to us. It may write to `scratch`.
    [[nodiscard]] virtual std::vector<std::string> arguments(const std::string& port,
                                                             const Path& scratch) const = 0;

    [[nodiscard]] virtual std::string greeting() const = 0;
    [[nodiscard]] virtual std::string discovery() const = 0;
    /// With no tests named, the runner runs all that the user's filter matches.
    [[nodiscard]] virtual std::string run(std::span<const TestCase* const> tests) const = 0;
    [[nodiscard]] virtual std::string farewell() const = 0;

    /// Takes one whole message from the front of `received`, or returns false. Throws if it is malformed.
    virtual bool read(std::string_view& received, std::vector<Event>& events) const = 0;
};

// `launch` must outlive these.

/// We stand where vstest.console does, and speak to testhost.dll.
std::unique_ptr<Protocol> vstest_protocol(const Launch& launch);
/// The server mode of Microsoft.Testing.Platform, as editors use it.
std::unique_ptr<Protocol> platform_protocol(const Launch& launch);

}  // namespace testtrace
