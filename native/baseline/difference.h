#pragma once

#include <string>
#include <vector>

#include "fingerprint/fingerprint.h"

namespace testtrace {

/// How an assembly differs from an earlier build of itself. Rows are those of the later build.
struct AssemblyDifference {
    std::vector<Row> changed_methods;
    std::vector<Row> added_methods;
    std::vector<std::string> removed_methods;
    std::vector<Row> earlier_rows{0};  ///< By the row of a method: the one that it had, or 0.

    std::vector<Row> reshaped_types;     ///< New ones, and those that lost an override, are among them.
    std::vector<Row> redescribed_types;  ///< New ones are among them.
    std::vector<Row> relisted_types;     ///< Their list of plain methods differs.
    std::vector<std::string> removed_types;
    bool reordered = false;  ///< Whether the types that users wrote come in another order.

    // Whether each part of an AssemblyPrint differs.
    bool shape = false;
    bool attributes = false;
    bool references = false;
    bool resources = false;
    bool version = false;
    bool stamps = false;

    /// Whether anything but the version and the stamps differs.
    [[nodiscard]] bool matters() const {
        return shape || attributes || references || resources || !changed_methods.empty() ||
               !added_methods.empty() || !reshaped_types.empty() || !redescribed_types.empty() ||
               !relisted_types.empty() || !removed_types.empty() || reordered;
    }
};

AssemblyDifference compare(const Fingerprint& before, const Fingerprint& after);

/// Calls `visit(before, after)` for each path in either of two lists that are sorted by path. One of the two
/// is null where that list lacks the path.
template <typename File, typename Visit>
void pair_by_path(const std::vector<File>& before, const std::vector<File>& after, Visit visit) {
    auto old = before.begin();
    for (const auto& now : after) {
        for (; old != before.end() && old->path < now.path; ++old) {
            visit(&*old, static_cast<const File*>(nullptr));
        }
        visit(old != before.end() && old->path == now.path ? &*old++ : nullptr, &now);
    }
    for (; old != before.end(); ++old) {
        visit(&*old, static_cast<const File*>(nullptr));
    }
}

}  // namespace testtrace
