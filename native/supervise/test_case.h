// What a runner finds, and what comes of it.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace testtrace {

using Seconds = std::chrono::duration<double>;

/// One test as the runner lists it: a method, or one row of its data.
struct TestCase {
    std::string id;      ///< The runner's own.
    std::string title;   ///< The runner's display name.
    std::string type;    ///< `Namespace.Outer+Inner`. Empty where the runner does not tell.
    std::string method;  ///< Without parameters.
    std::string path;    ///< The runner's fully qualified name.
    std::string wire;    ///< The JSON by which to ask for it.

    /// `Namespace.Class.Method(1)`, whichever part of that the title holds.
    [[nodiscard]] std::string name() const;
    /// Takes the class from the path, where that is plainly `Class.Method`. For an inherited test, NUnit
    /// reports the class that declares it. Takes the method too, if there is none.
    void complete_from_path();
    /// As TestName::full_name.
    [[nodiscard]] std::string full_method() const { return type + "." + method; }
};

/// From good to bad.
enum class Outcome : std::uint8_t {
    Skipped,
    Passed,
    NotRun,
    Failed,
    Hung,
    Crashed,
    StackOverflow,
    OutOfMemory,
    Exited
};

/// `passed`, `stack overflow`. Histories store these.
std::string_view name_of(Outcome outcome);
std::optional<Outcome> outcome_named(std::string_view name);

inline bool is_bad(Outcome outcome) {
    return outcome > Outcome::Passed;
}
/// The test ran, and did not pass.
inline bool is_fault(Outcome outcome) {
    return outcome >= Outcome::Failed;
}
/// The test ended its process.
inline bool is_crash(Outcome outcome) {
    return outcome >= Outcome::Crashed;
}

struct Result {
    Outcome outcome = Outcome::NotRun;
    Seconds duration{};
    std::string message;
    std::string stack;
    std::string output;

    /// Adds another result of the same case, as from rows that the runner could not list one by one.
    void add(const Result& other);
};

}  // namespace testtrace
