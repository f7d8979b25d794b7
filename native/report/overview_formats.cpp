#include <fmt/format.h>

#include <ranges>

#include "report/explanation.h"
#include "report/json_writer.h"
#include "report/overview.h"
#include "report/run_text.h"
#include "report/summary.h"

namespace testtrace {
namespace {

constexpr std::size_t most_entries = 20;
constexpr std::size_t most_chains = 6;

std::string headline(const Overview& overview) {
    const auto& sum = overview.sum;
    auto text = fmt::format("{} {} of {}", overview.is_shadow ? "Selection would have run" : "Selected",
                            sum.selected, counted(sum.total, "test"));
    if (sum.all_milliseconds > 0) {
        const auto time = [](std::size_t count) { return duration_text(std::chrono::milliseconds(count)); };
        text += fmt::format(", which saves {} of {}", time(sum.all_milliseconds - sum.milliseconds),
                            time(sum.all_milliseconds));
    }
    return text +
           (overview.is_shadow && overview.missed.empty() ? ". No test that it left out failed." : ".");
}

struct List {
    std::string title;
    std::vector<std::string> lines;
};

/// `name` writes a name as the format needs it.
template <typename Name>
std::vector<List> lists_of(const Overview& overview, Name name) {
    std::vector<List> lists{
        {"Left out, but failed"}, {"Changed code that no test reaches"}, {"What changed"}, {"Why tests run"}};
    std::ranges::transform(overview.missed, std::back_inserter(lists[0].lines), name);
    std::ranges::transform(overview.unreached, std::back_inserter(lists[1].lines), name);
    for (const auto& [what, kind] : overview.changes) {
        lists[2].lines.push_back(fmt::format("{} ({})", name(what), printable(kind)));
    }
    for (const auto& [reason, tests] : overview.tests_by_reason) {
        lists[3].lines.push_back(
            fmt::format("{}: {}{}", name(reason), name(*tests.begin()),
                        tests.size() == 1 ? "" : fmt::format(" and {} more", tests.size() - 1)));
    }
    std::erase_if(lists, [](const List& list) { return list.lines.empty(); });
    for (auto& [title, lines] : lists) {
        if (const auto count = lines.size(); count > most_entries) {
            lines.resize(most_entries);
            lines.push_back(fmt::format("and {} more", count - most_entries));
        }
    }
    return lists;
}

/// Writes each sign that could be markup as a character reference, which starts with `opening`.
std::string escaped(std::string_view text, std::string_view opening) {
    std::string plain;
    for (const char c : printable(text)) {
        plain += contains("\\`*_[]<>|&#\"~$@:!;", {&c, 1}) ? fmt::format("{}{};", opening, int{c})
                                                           : std::string(1, c);
    }
    return plain;
}

std::string as_markdown(std::string_view text) {
    return escaped(text, "&#");
}

/// The start and the end of a long chain.
std::vector<std::string> abridged(std::vector<std::string> chain) {
    if (constexpr std::size_t longest = 5; chain.size() > longest) {
        chain.erase(chain.begin() + 2, chain.end() - 3);
        chain[2] = "\u2026";
    }
    return chain;
}

std::string diagram(const Overview& overview) {
    std::map<std::string, std::size_t> nodes;
    std::set<std::pair<std::size_t, std::size_t>> edges;
    std::string text;
    for (const auto& whole : overview.chains | std::views::take(most_chains)) {
        std::optional<std::size_t> previous;
        for (const auto& step : abridged(whole)) {
            const auto [node, is_new] = nodes.try_emplace(
                step == "\u2026" ? step + whole.front() + whole.back() : step, nodes.size());
            text += is_new ? fmt::format("    n{}[\"{}\"]\n", node->second, escaped(step, "#")) : "";
            text += previous && edges.emplace(*previous, node->second).second
                        ? fmt::format("    n{} --> n{}\n", *previous, node->second)
                        : "";
            previous = node->second;
        }
    }
    return text.empty() ? "" : "\n```mermaid\nflowchart LR\n" + text + "```\n";
}

std::string counts_of(const Overview::Project& project) {
    return project.runs_everything ? "all" : fmt::format("{} of {}", project.selected, project.total);
}

}  // namespace

std::string overview_text(const Overview& overview) {
    auto text = headline(overview) + "\n\n";
    for (const auto& [name, project] : overview.projects) {
        text += printable(fmt::format("  {}: {}, {}", name, counts_of(project), project.reason)) + "\n";
    }
    for (const auto& [title, lines] : lists_of(overview, printable)) {
        text += fmt::format("\n{}\n  {}\n", title, fmt::join(lines, "\n  "));
    }
    text += overview.chains.empty() ? "" : "\nChains\n";
    for (const auto& chain : overview.chains | std::views::take(most_chains)) {
        text += printable(fmt::format("  {}", fmt::join(abridged(chain), " -> "))) + "\n";
    }
    return text;
}

std::string overview_markdown(const Overview& overview) {
    auto text = "## TestTrace\n\n" + headline(overview) + "\n\n| Project | Tests | Why |\n|---|--:|---|\n";
    for (const auto& [name, project] : overview.projects) {
        text += fmt::format("| {} | {} | {} |\n", as_markdown(name), counts_of(project),
                            as_markdown(project.reason));
    }
    for (const auto& [title, lines] : lists_of(overview, as_markdown)) {
        text += fmt::format("\n### {}\n\n- {}\n", title, fmt::join(lines, "\n- "));
    }
    return text + diagram(overview);
}

std::string overview_json(const Overview& overview) {
    JsonWriter json;
    const auto write_counts = [&](const Overview::Project& project) {
        json.key("runEverything").boolean(project.runs_everything);
        json.key("selectedCount").number(project.selected);
        json.key("totalCount").number(project.total);
        json.key("savedMilliseconds").number(project.all_milliseconds - project.milliseconds);
    };
    const auto write_map = [&](std::string_view key, const auto& map, const auto& write_value) {
        json.key(key).object([&] {
            for (const auto& [name, value] : map) {
                json.key(name);
                write_value(value);
            }
        });
    };
    json.object([&] {
        write_counts(overview.sum);
        write_map("projects", overview.projects, [&](const Overview::Project& project) {
            json.object([&] {
                write_counts(project);
                json.key("reason").string(project.reason);
            });
        });
        write_map("changes", overview.changes, [&](const std::string& kind) { json.string(kind); });
        write_map("testsByReason", overview.tests_by_reason, [&](const auto& tests) { json.strings(tests); });
        json.key("unreached").strings(overview.unreached);
        json.key("leftOutButFailed").strings(overview.missed);
        json.key("chains").array([&] {
            for (const auto& chain : overview.chains) {
                json.strings(chain);
            }
        });
    });
    return std::move(json).finish();
}

}  // namespace testtrace
