// What the .NET runtime can tell about a process that hung or died. None of it needs code in that process.
//
// A runner's events lag behind its tests, so after a crash they point at the wrong one. But the runtime can
// log each method as it compiles it, unbuffered, and it compiles a test when that is first called.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "supervise/test_case.h"
#include "support/files.h"

namespace testtrace {

// A frame is `Namespace.Type.Method(...)`, as in a stack trace.

/// The environment under which a process and its children log their methods to `folder`.
std::vector<std::string> trail_variables(const Path& folder);
std::vector<std::string> read_trail(const Path& folder);

/// The environment under which a process answers SIGABRT by writing its stacks to `folder`.
std::vector<std::string> stack_variables(const Path& folder);
/// Empty until the file is whole.
std::vector<std::vector<std::string>> read_stacks(const Path& folder, int process);
bool has_given_up_stacks(std::string_view output);

/// The output from where the runtime says why it ends the process. Empty if it does not.
std::string_view last_words(std::string_view output);
/// The frames of the stack traces in a text.
std::vector<std::string> frames_in(std::string_view text);

/// The outcome, message and output for a process that ended by itself. Its status is not always known.
Result autopsy(std::string_view output, std::optional<int> status);

/// The last lines.
std::string tail_of(std::string_view output);

enum class Match : std::uint8_t {
    Exact,
    AnyClass,  ///< A test that is inherited shows under the name of its base class.
};

/// The indexes of the tests that the frames belong to, in the order of the frames.
std::vector<std::size_t> tests_in(std::span<const std::string> frames, std::span<const TestCase* const> tests,
                                  Match match);

}  // namespace testtrace
