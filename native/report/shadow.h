// Shadow mode: every test ran, and this says what the selection would have done.
#pragma once

#include "select/outcomes.h"
#include "select/selection.h"

namespace testtrace {

struct Shadow {
    /// `tests` are as selection chose them.
    Shadow(std::span<const TestChoice> tests, const Outcomes& outcomes);

    /// `selection would have left out 9 of 11 tests and saved 1.2 s of 3.4 s; none of them failed`
    [[nodiscard]] std::string text() const;
    /// Adds the field `shadow` to a JSON report.
    void add_to_report(const Path& report) const;

    std::size_t ran = 0;
    std::size_t left_out = 0;
    double seconds = 0;
    double saved_seconds = 0;
    std::vector<std::string> missed;  ///< Those that were left out, and failed.
};

}  // namespace testtrace
