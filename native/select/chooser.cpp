#include "select/chooser.h"

#include <utility>

#include "build/runner_files.h"
#include "select/reasons.h"
#include "support/text.h"

namespace testtrace {

Chooser::Chooser(Build& build, Selection& selection, const CommonWork& common)
    : build_(build), selection_(selection), changes_(build.program, selection, common) {
    choices_.reserve(build.suite.tests.size());
    for (const auto& test : build.suite.tests) {
        choices_.push_back({test.name});
    }
    for (std::size_t index = 0; index < choices_.size(); ++index) {
        for (const auto other : build.suite.tests[index].prerequisites) {
            choices_[index].is_linked = choices_[other].is_linked = true;
        }
    }
}

template <typename Predicate>
void Chooser::select_where(const std::string& reason, Predicate applies) {
    for (std::size_t index = 0; index < choices_.size(); ++index) {
        if (!choices_[index].selected && applies(build_.suite.tests[index])) {
            choices_[index].selected = true;
            choices_[index].reason = reason;
        }
    }
}

void Chooser::require_all_tests_known() const {
    for (const auto& file : build_.output.files) {
        if (folder_of(file.path).empty() && is_unknown_adapter(file.path)) {
            throw CodedError(Code::UnknownAdapter, "the tests of " + file.path + " cannot be listed");
        }
    }
    if (!build_.suite.incomplete.empty()) {
        throw CodedError(Code::UnknownAdapter, build_.suite.incomplete);
    }
    if (choices_.empty()) {
        throw CodedError(Code::NoTestsFound, "no test was found in " + to_text(build_.output.folder));
    }
}

void Chooser::select_new_tests(const std::vector<Hash>& earlier) {
    select_where("it is new, or its attributes or hooks changed", [&](const Test& test) {
        return !std::ranges::binary_search(earlier, build_.suite.identity(test));
    });
}

void Chooser::use_recording(const Section& section, std::string_view filter) {
    const auto& narrowing = changes_.narrow_by(Narrowing(section, build_.suite, filter));
    for (std::size_t index = 0; index < choices_.size(); ++index) {
        choices_[index].microseconds = narrowing.microseconds(index);
        if (narrowing.is_due(index)) {
            choices_[index].selected = true;
            choices_[index].reason = "it has not passed yet";
        }
    }
}

void Chooser::choose(const SelectOptions& options) {
    if (selection_.run_everything) {
        return;
    }
    if (changes_.reaches_code()) {
        select_by_reach(build_.program, build_.suite, changes_, options, choices_, selection_);
    }
    for (const auto& [input, reason] : changes_.inputs()) {
        const auto& patterns = input.tests;
        select_where(reason,
                     [&](const Test& test) { return patterns.empty() || test.name.matches(patterns); });
    }
    select_where("it is set to always run", [&](const Test& test) {
        return build_.suite.scopes[test.scope].pinned || test.name.matches(options.always_run);
    });
    select_prerequisites();
}

void Chooser::finish() {
    if (selection_.run_everything) {
        select_where(selection_.run_everything->message, [](const Test&) { return true; });
    }
    const Unit* unit = nullptr;
    for (std::size_t index = 0; index < choices_.size(); ++index) {
        if (unit != build_.suite.tests[index].type.unit) {
            unit = build_.suite.tests[index].type.unit;
            selection_.assemblies.push_back({unit->name, to_path(unit->image->path())});
        }
        selection_.assemblies.back().tests.push_back(std::move(choices_[index]));
    }
    for (auto& assembly : selection_.assemblies) {
        std::ranges::sort(assembly.tests, {}, [](const TestChoice& choice) {
            return std::tie(choice.name.name_space, choice.name.type, choice.name.method);
        });
    }
}

/// A test needs its prerequisites to run, and a new one can break it. So linked tests run together.
void Chooser::select_prerequisites() {
    std::vector<std::vector<std::uint32_t>> linked(choices_.size());
    std::vector<std::uint32_t> pending;
    for (std::uint32_t index = 0; index < choices_.size(); ++index) {
        for (const auto other : build_.suite.tests[index].prerequisites) {
            linked[index].push_back(other);
            if (choices_[other].selected && choices_[other].chain.empty()) {
                linked[other].push_back(index);
            }
        }
        if (choices_[index].selected) {
            pending.push_back(index);
        }
    }
    while (!pending.empty()) {
        const auto index = pending.back();
        pending.pop_back();
        for (const auto other : linked[index]) {
            if (!std::exchange(choices_[other].selected, true)) {
                choices_[other].reason = "it runs together with " + choices_[index].name.full_name();
                pending.push_back(other);
            }
        }
    }
}

}  // namespace testtrace
