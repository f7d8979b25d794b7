#include "supervise/ledger.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "support/text.h"

namespace testtrace {

void Ledger::list(std::vector<TestCase> cases) {
    const std::scoped_lock guard(lock_);
    std::unordered_set<std::string> ids;
    std::unordered_map<std::string, int> namesakes;
    for (auto& test : cases) {
        // Cases that share an id cannot be told apart, so they count as rows of one.
        if (ids.insert(test.id).second) {
            auto name = test.name();
            const int number = ++namesakes[name];
            module_.tests.push_back(
                {std::move(test), number == 1 ? name : name + " #" + std::to_string(number)});
        }
    }
    observer_.listed(module_);
}

void Ledger::start(const Entry& entry) {
    const std::scoped_lock guard(lock_);
    observer_.started(module_, entry);
}

void Ledger::record(Entry& entry, Result result) {
    const std::scoped_lock guard(lock_);
    entry.result = std::move(result);
    observer_.ended(module_, entry);
}

void Ledger::record_unasked(const TestCase& test, Result result) {
    const std::scoped_lock guard(lock_);
    const auto id_of = [](const Entry& entry) -> const std::string& { return entry.test.id; };
    Entry* entry = nullptr;
    if (const auto listed = std::ranges::find(module_.tests, test.id, id_of); listed != module_.tests.end()) {
        entry = &*listed;
    } else if (const auto seen = std::ranges::find(module_.unlisted, test.id, id_of);
               seen != module_.unlisted.end()) {
        entry = &*seen;
    } else {
        entry = &module_.unlisted.emplace_back(Entry{test, test.name()});
    }
    // One that is planned gets its result from the process that is asked for it.
    if (!entry->is_planned && (!entry->result || result.outcome > entry->result->outcome)) {
        entry->result = std::move(result);
        observer_.ended(module_, *entry);
    }
}

void Ledger::abandon(const Entry& entry) {
    const std::scoped_lock guard(lock_);
    observer_.abandoned(entry);
}

void Ledger::drop(Entry& entry) {
    const std::scoped_lock guard(lock_);
    entry.is_planned = false;
}

void Ledger::note_pause(Seconds pause) {
    const std::scoped_lock guard(lock_);
    module_.longest_pause = std::max(module_.longest_pause, pause);
}

void Ledger::add_problem(Code code, const std::string& message) {
    const std::scoped_lock guard(lock_);
    if (std::ranges::find(module_.problems, message, &Notice::message) == module_.problems.end()) {
        module_.problems.push_back({code, message});
    }
}

void Ledger::add_complaint(std::string_view text) {
    add_problem(Code::RunnerError, "the runner reports: " + std::string(trim(text)));
}

void Ledger::remark(const std::string& text) {
    const std::scoped_lock guard(lock_);
    observer_.remark(module_, text);
}

void Ledger::tick() {
    const std::scoped_lock guard(lock_);
    observer_.tick();
}

void Ledger::take_restart() {
    const std::scoped_lock guard(lock_);
    if (restarts_left_ == 0) {
        throw OutOfRestarts();
    }
    --restarts_left_;
}

}  // namespace testtrace
