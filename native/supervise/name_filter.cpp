#include "supervise/name_filter.h"

#include "runners/plan.h"
#include "support/error.h"
#include "support/text.h"

namespace testtrace {

NameFilter::NameFilter(std::string_view text) {
    for (const auto condition : split(text, ";")) {
        const auto sign = condition.find_first_of("=~!");
        const auto field = lower_case(trim(condition.substr(0, sign)));
        if (sign == std::string_view::npos || !is_plain_name(field)) {
            conditions_.push_back({"", "*" + std::string(condition) + "*"});
        } else if (condition[sign] == '=' && is_one_of(field, {"namespace", "class", "method"})) {
            conditions_.push_back({field, std::string(trim(condition.substr(sign + 1)))});
        } else {
            throw UsageError("a filter is a part of a name, or Namespace=, Class= or Method=, not " +
                             std::string(condition) +
                             "; give the runner's own after `--`, as in -- --filter Category=Fast");
        }
    }
}

bool NameFilter::matches(const TestCase& test) const {
    return std::ranges::all_of(conditions_, [&](const Condition& condition) {
        const auto& [field, pattern] = condition;
        if (field == "namespace") {
            return matches_wildcard(pattern + ".*", test.type);
        }
        if (field == "class") {
            return matches_any({pattern, "*." + pattern, "*+" + pattern}, test.type);
        }
        return field == "method"
                   ? matches_wildcard(pattern, test.method)
                   : matches_wildcard(pattern, test.name()) || matches_wildcard(pattern, test.full_method());
    });
}

}  // namespace testtrace
