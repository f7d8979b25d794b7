#include "supervise/module.h"

#include <algorithm>

namespace testtrace {

std::vector<const Entry*> Module::results() const {
    std::vector<const Entry*> entries;
    const auto add = [&](const Entry& entry) {
        if (entry.result) {
            entries.push_back(&entry);
        }
    };
    std::ranges::for_each(tests, add);
    std::ranges::for_each(unlisted, add);
    std::ranges::sort(entries, {}, &Entry::name);
    return entries;
}

}  // namespace testtrace
