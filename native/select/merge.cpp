#include "select/merge.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <tuple>

namespace testtrace {
namespace {

template <typename Item>
void append(std::vector<Item>& all, std::vector<Item>& more) {
    std::ranges::move(more, std::back_inserter(all));
}

template <typename Item, typename Key = std::identity>
void drop_repeats(std::vector<Item>& items, Key key = {}) {
    std::ranges::stable_sort(items, {}, key);
    items.erase(std::ranges::unique(items, {}, key).begin(), items.end());
}

void add(Selection& whole, Selection& part) {
    for (auto& assembly : part.assemblies) {
        for (auto& test : assembly.tests) {
            for (auto& step : test.chain) {
                step += static_cast<std::uint32_t>(whole.steps.size());
            }
        }
    }
    whole.base = whole.base.empty() ? part.base : whole.base;
    whole.shard = whole.shard.empty() ? part.shard : whole.shard;
    whole.split += part.split;
    append(whole.assemblies, part.assemblies);
    append(whole.steps, part.steps);
    append(whole.changes, part.changes);
    append(whole.assembly_changes.added, part.assembly_changes.added);
    append(whole.assembly_changes.removed, part.assembly_changes.removed);
    append(whole.assembly_changes.changed, part.assembly_changes.changed);
    whole.assembly_changes.unchanged += part.assembly_changes.unchanged;
    for (auto& widening : part.widenings) {
        const auto same = std::ranges::find(whole.widenings, widening.name, &Widening::name);
        if (same == whole.widenings.end()) {
            whole.widenings.push_back(std::move(widening));
        } else {
            same->tests += widening.tests;
        }
    }
}

/// An unreadable build comes first, since then not even the test assemblies are certain.
std::optional<Notice> overall_reason(const std::vector<Selection>& parts) {
    const auto rank = [](const Selection& part) {
        const auto& notice = part.run_everything;
        return std::tuple(notice && notice->code == Code::BuildUnreadable, !lists_every_test(part), !notice);
    };
    return std::ranges::max_element(parts, {}, rank)->run_everything;
}

}  // namespace

bool lists_every_test(const Selection& selection) {
    const auto& notice = selection.run_everything;
    if (!notice) {
        return true;
    }
    const auto is_empty = [](const TestAssembly& assembly) { return assembly.tests.empty(); };
    return notice->code != Code::BuildUnreadable && notice->code != Code::UnknownAdapter &&
           !selection.assemblies.empty() && std::ranges::none_of(selection.assemblies, is_empty);
}

void select_all(Selection& selection, const Notice& reason) {
    selection.run_everything = reason;
    for (auto& assembly : selection.assemblies) {
        for (auto& test : assembly.tests) {
            test = {.name = std::move(test.name),
                    .selected = true,
                    .reason = reason.line(),
                    .microseconds = test.microseconds,
                    .is_linked = test.is_linked};
        }
    }
}

Selection merge(std::vector<Selection> parts, std::vector<std::string>& warnings) {
    if (parts.size() == 1) {
        return std::move(parts.front());
    }
    Selection whole{overall_reason(parts)};
    for (auto& part : parts) {
        const auto& notice = part.run_everything;
        if (notice && !part.assemblies.empty() &&
            (!whole.run_everything || whole.run_everything->line() != notice->line())) {
            warnings.push_back(part.assemblies.front().name + " runs whole, " + notice->line());
        }
        add(whole, part);
    }
    // A method is unreached only if it is so in every build.
    const bool all_compared =
        std::ranges::none_of(parts, [](const Selection& part) { return part.run_everything.has_value(); });
    std::ranges::stable_partition(whole.changes,
                                  [&](Change& one) { return !(one.is_unreached &= all_compared); });
    drop_repeats(whole.changes, [](const Change& one) { return std::tie(one.assembly, one.name, one.kind); });
    drop_repeats(whole.assembly_changes.added);
    drop_repeats(whole.assembly_changes.removed);
    drop_repeats(whole.assembly_changes.changed);
    std::ranges::sort(whole.widenings, [](const Widening& one, const Widening& other) {
        return std::tie(other.tests, one.name) < std::tie(one.tests, other.name);
    });
    return whole;
}

}  // namespace testtrace
