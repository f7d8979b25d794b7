#pragma once

#include <string>
#include <vector>

#include "supervise/test_case.h"

namespace testtrace {

/// The FILTER of `testtrace test`, which means the same for every runner: conditions with `;` between, all of
/// which must hold. One is a part of a test's name, or `Namespace=`, `Class=` or `Method=` and a whole name.
/// Case is ignored, and `*` and `?` are wildcards.
class NameFilter {
public:
    NameFilter() = default;
    /// Throws UsageError for what looks like a filter in a runner's own language.
    explicit NameFilter(std::string_view text);

    [[nodiscard]] bool empty() const { return conditions_.empty(); }
    [[nodiscard]] bool matches(const TestCase& test) const;

private:
    struct Condition {
        std::string field;  ///< In lower case. Empty for the whole name.
        std::string pattern;
    };
    std::vector<Condition> conditions_;
};

}  // namespace testtrace
