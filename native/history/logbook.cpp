#include "history/logbook.h"

namespace testtrace {

Logbook::Logbook(History history)
    : history_(std::move(history)), runs_(history_.runs()), trends_(trends_of(runs_)) {}

const Experience& Logbook::experience(const Module& module) const {
    static const Experience none;
    const auto found = trends_.modules.find(module.label);
    return found == trends_.modules.end() ? none : found->second;
}

void Logbook::begin(std::span<const LabelledBuild> builds, Hash arguments) {
    journal_.emplace(history_.begin(hash_builds(builds), arguments, builds));
}

void Logbook::resume(std::span<const LabelledBuild> builds, Hash arguments) try {
    if (runs_.empty() || runs_.back().duration) {
        throw Error(runs_.empty() ? "there has been no run with this filter"
                                  : "the last run came to its end");
    }
    if (runs_.back().header.builds != hash_builds(builds)) {
        throw Error("the build has changed since the run was interrupted");
    }
    if (runs_.back().header.arguments != arguments) {
        throw Error("the interrupted run had other arguments after `--`");
    }
    journal_.emplace(runs_.back().file);
    is_resumed_ = true;
    // Which tests `--failed` means must not depend on how far the run got.
    trends_ = trends_of(std::span(runs_).first(runs_.size() - 1));
} catch (const Error& error) {
    throw CodedError(Code::CannotResume, std::string("cannot resume: ") + error.what());
}

void Logbook::restore(Module& module) const {
    if (!is_resumed_ || !runs_.back().modules.contains(module.label)) {
        return;
    }
    const auto& earlier = runs_.back().modules.at(module.label).tests;
    for (auto& entry : module.tests) {
        const auto past = earlier.find(entry.name);
        if (past != earlier.end() && past->second.result.outcome != Outcome::NotRun) {
            entry.result = past->second.result;
        }
    }
}

void Logbook::add(const Module& module, const Entry& entry) {
    if (journal_) {
        journal_->add_result(module.label, entry);
    }
}

std::span<const PastRun> Logbook::end(std::span<const Module> modules, Seconds duration) {
    if (!journal_) {
        return {};
    }
    std::size_t problems = 0;
    for (const auto& module : modules) {
        journal_->add_pause(module.label, module.longest_pause);
        problems += module.problems.size();
    }
    journal_->end(duration, problems);
    auto run = read_run(journal_->file());
    if (!run || !journal_->is_whole()) {
        throw Error(to_text(journal_->file()), "it could not be written");
    }
    if (is_resumed_) {
        runs_.pop_back();
    }
    runs_.push_back(std::move(*run));
    return runs_;
}

}  // namespace testtrace
