#include "supervise/worker.h"

#include <fmt/format.h>

#include "runners/nunit_where.h"
#include "runners/runsettings.h"
#include "supervise/evidence.h"
#include "supervise/suspects.h"
#include "support/text.h"

namespace testtrace {
namespace {

using Clock = std::chrono::steady_clock;

/// A list of tests would displace the user's `Where`, so the list joins it instead.
Launch with_where(Launch launch, const Entries& batch) {
    std::vector<std::string> names;
    std::ranges::transform(batch, std::back_inserter(names),
                           [](const Entry* entry) { return entry->test.path; });
    RunSettings settings(launch.settings, "");
    settings.set(nunit_where_key,
                 fmt::format("({}) and ({})", settings.get(nunit_where_key), nunit_inclusion(names)));
    launch.settings = settings.text();
    return launch;
}

}  // namespace

bool Worker::discover() {
    const auto& module = ledger_.module();
    auto host = std::make_unique<Host>(module.launch, Evidence::Output);
    host->discover();
    const auto fail = [&](const std::string& why, const std::string& details) {
        ledger_.add_problem(Code::TestsNotListed,
                            std::string(trim("its tests cannot be listed: " + why + "\n" + details)));
        return false;
    };
    std::vector<TestCase> cases;
    for (auto last_event = Clock::now();; ledger_.tick()) {
        for (auto& event : host->next_events()) {
            ledger_.note_pause(Clock::now() - std::exchange(last_event, Clock::now()));
            if (event.kind == Event::Found) {
                cases.push_back(std::move(event.test));
            } else if (event.kind == Event::Complaint) {
                ledger_.add_complaint(event.result.message);
            } else if (event.kind == Event::Listed) {
                ledger_.list(std::move(cases));
                spare_ = std::move(host);
                return true;
            }
        }
        if (host->status()) {
            const auto death = autopsy(host->output(), host->status());
            return fail(death.message, death.output + death.stack);
        }
        if (module.pause_limit != Seconds() && Clock::now() - last_event > module.pause_limit) {
            return fail(
                fmt::format("discovery hung, with no sign of life for {:.3g} s", module.pause_limit.count()),
                tail_of(host->output()));
        }
    }
}

/// The runners are fastest with no list, and then also decide about explicit tests as they always do.
bool Worker::is_everything(const Entries& batch) const {
    const auto& tests = ledger_.module().tests;
    const auto is_ordinary = [](const Entry& entry) { return !entry.is_explicit; };
    const auto has_priority = [](const Entry* entry) { return is_fault(entry->last_outcome); };
    return std::ssize(batch) == std::ranges::count_if(tests, is_ordinary) &&
           std::ranges::none_of(batch, &Entry::is_explicit) && std::ranges::none_of(batch, has_priority);
}

std::unique_ptr<Host> Worker::host_for(const Entries& batch, Evidence evidence) {
    const auto& launch = ledger_.module().launch;
    auto host = std::move(spare_);
    const bool everything = is_everything(batch);
    if (launch.has_where && !everything) {
        host = std::make_unique<Host>(with_where(launch, batch), evidence);
    } else if (!host || host->evidence() != evidence || host->status()) {
        host = std::make_unique<Host>(launch, evidence);
    }
    // With no list, a host that delegates would start a further process to list the tests once more.
    const bool needs_list = !launch.has_where && (!everything || launch.delegates);
    host->run(needs_list ? cases_of(batch) : std::vector<const TestCase*>());
    return host;
}

/// Waiting out a time limit takes no processor, so the next process starts meanwhile. It runs no test yet,
/// since two processes may not be able to share what the tests use.
void Worker::prepare_next(Evidence evidence) {
    if (!spare_) {
        spare_ = std::make_unique<Host>(ledger_.module().launch, evidence);
        spare_->discover();
    }
    while (!spare_->next_events({}).empty()) {
    }
}

Attempt Worker::attempt(const Entries& batch, Evidence evidence) {
    const auto host = host_for(batch, evidence);
    // After a hang among several tests, one is tried alone. After that, the rest run.
    const auto next = batch.size() > 1 ? Evidence::Stacks : Evidence::Trail;
    auto attempt = watch(*host, batch, ledger_, [&] { prepare_next(next); });
    if (ledger_.module().launch.has_where && !attempt.fate) {
        for (auto* entry : std::exchange(attempt.unfinished, {})) {
            ledger_.drop(*entry);
        }
    }
    return attempt;
}

}  // namespace testtrace
