#include "report/explanation.h"

#include <algorithm>
#include <utility>

#include "report/source_lines.h"
#include "report/summary.h"
#include "support/text.h"

namespace testtrace {
namespace {

constexpr std::string_view bold = "1";
constexpr std::string_view faint = "2";

class Explainer {
public:
    Explainer(const Selection& selection, bool colour)
        : selection_(selection), colour_(colour), places_(selection.steps.size()) {}

    void add_outcome() { text_ += styled(bold, "TestTrace: " + describe_outcome(selection_)) + "\n"; }

    void add_changes(std::size_t most) {
        const auto& changes = selection_.changes;
        if (!changes.empty()) {
            add_heading("Changes");
        }
        for (std::size_t index = 0; index < std::min(most, changes.size()); ++index) {
            const auto& change = changes[index];
            add_line("  " + std::string(name_of(change.kind)) + " " + change.name,
                     change.assembly == change.name ? "" : change.assembly);
        }
        if (changes.size() > most) {
            add_line("  and " + std::to_string(changes.size() - most) + " more", "");
        }
    }

    void add_test(const TestAssembly& assembly, const TestChoice& test) {
        // The folder tells the target frameworks of one project apart.
        const auto where = assembly.name + ", " + to_text(assembly.file.parent_path().filename());
        text_ += "\n" + styled(bold, test.name.full_name()) + "  " + styled(faint, where) + "\n";
        if (!test.selected) {
            return add_line(selection_.changes.empty()
                                ? "  does not run: nothing changed"
                                : "  does not run: no change is within reach of it, its fixtures or its data",
                            "");
        }
        add_line("  runs: " + test.reason, "");
        if (!test.widening.empty()) {
            add_line("  only through the widening: " + test.widening, "");
        }
        std::string_view lead = "       ";
        for (const auto index : test.chain) {
            add_line(std::string(std::exchange(lead, "    -> ")) + selection_.steps.at(index).text,
                     place_of(index));
        }
    }

    void add_widenings() {
        if (!selection_.widenings.empty()) {
            add_heading("Widenings, with the tests that each alone selects");
        }
        for (const auto& widening : selection_.widenings) {
            add_line("  " + widening.name + ": " + counted(widening.tests, "test"), widening.source);
        }
    }

    std::string text() && { return std::move(text_); }

private:
    const std::string& place_of(std::uint32_t index) {
        auto& place = places_.at(index);
        if (!place) {
            const auto& step = selection_.steps[index];
            place = step.method == 0 ? "" : lines_.locate(step.assembly, step.method);
        }
        return *place;
    }

    void add_heading(std::string_view heading) { text_ += "\n" + styled(bold, heading) + "\n"; }

    void add_line(std::string_view line, std::string_view note) {
        text_ += printable(line) + (note.empty() ? "" : "  " + styled(faint, note)) + "\n";
    }

    [[nodiscard]] std::string styled(std::string_view style, std::string_view text) const {
        return colour_ ? "\x1B[" + std::string(style) + "m" + printable(text) + "\x1B[0m" : printable(text);
    }

    const Selection& selection_;
    bool colour_;
    SourceLines lines_;
    std::vector<std::optional<std::string>> places_;
    std::string text_;
};

}  // namespace

std::string explain_selection(const Selection& selection, bool colour) {
    Explainer explainer(selection, colour);
    explainer.add_outcome();
    explainer.add_changes(selection.changes.size());
    for (const auto& assembly : selection.assemblies) {
        for (const auto& test : assembly.tests) {
            if (test.selected && !selection.run_everything) {
                explainer.add_test(assembly, test);
            }
        }
    }
    explainer.add_widenings();
    return std::move(explainer).text();
}

std::string explain_tests(const Selection& selection, std::string_view name, bool colour) {
    constexpr std::size_t changes_shown = 10;
    // Runners show a case with its arguments, and a selection holds all cases of a method.
    const auto method = name.ends_with(')') ? name.substr(0, name.find('(')) : name;
    const std::vector<std::string> patterns = {std::string(name), "*." + std::string(name),
                                               "*+" + std::string(name), std::string(method),
                                               "*." + std::string(method)};
    Explainer explainer(selection, colour);
    explainer.add_outcome();
    explainer.add_changes(changes_shown);
    bool found = false;
    for (const auto& assembly : selection.assemblies) {
        for (const auto& test : assembly.tests) {
            if (matches_any(patterns, test.name.full_name()) ||
                matches_any(patterns, test.name.full_type())) {
                explainer.add_test(assembly, test);
                found = true;
            }
        }
    }
    explainer.add_widenings();
    return found ? std::move(explainer).text() : "";
}

std::string printable(std::string_view text) {
    std::string result(text);
    std::ranges::replace_if(
        result, [](unsigned char c) { return c < ' ' || c == '\x7F'; }, '?');
    return result;
}

}  // namespace testtrace
