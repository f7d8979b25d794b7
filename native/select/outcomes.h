// How the tests of a run ended, by method.
#pragma once

#include <string>
#include <unordered_map>

#include "frameworks/test_name.h"

namespace testtrace {

/// From good to bad. A method has the worst verdict of its cases.
enum class Verdict : std::uint8_t { Passed, Skipped, Unknown, Failed };

class Outcomes {
public:
    struct OfMethod {
        Verdict verdict = Verdict::Passed;
        double seconds = 0;

        void add(OfMethod more) { *this = {std::max(verdict, more.verdict), seconds + more.seconds}; }
    };

    /// For one case, named as a runner spells it. `path` is its fully qualified name, or else any id.
    void add(std::string_view type, std::string_view method, std::string_view path, Verdict verdict,
             double seconds);

    /// The run ended early, so a method with several cases may have had only some of them.
    void cut_short() { is_cut_short_ = true; }
    /// The run failed in a way that is no one test's fault, so no pass counts.
    void spoil() { is_spoiled_ = true; }

    [[nodiscard]] bool empty() const { return by_name_.empty(); }
    [[nodiscard]] OfMethod of(const TestName& test) const;

private:
    // NUnit gives the class that declares an inherited test as its type. Its path has the class that ran it,
    // but also any name that the user gave to the case or the fixture.
    std::unordered_map<std::string, OfMethod> by_name_;
    std::unordered_map<std::string, OfMethod> by_declaring_type_;
    bool is_cut_short_ = false;
    bool is_spoiled_ = false;
};

/// Whether the method may be several tests to the runner.
inline bool has_cases(const TestName& test) {
    return test.parameterized || test.fixture_renamed;
}

}  // namespace testtrace
