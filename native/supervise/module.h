// One test assembly in one target framework, on its way through a supervised run.
#pragma once

#include <deque>
#include <vector>

#include "select/notice.h"
#include "supervise/launch.h"
#include "supervise/test_case.h"

namespace testtrace {

/// A test that the runner has listed.
struct Entry {
    TestCase test;
    std::string name;  ///< Unique in its module, and the same in the next run.

    bool is_planned = false;   ///< It must get a result.
    bool is_explicit = false;  ///< A run of everything does not start it.
    bool is_linked = false;    ///< As in TestChoice.
    Seconds limit{};           ///< Zero for none.
    Seconds expected{};
    Outcome last_outcome = Outcome::Passed;
    std::size_t distance = 0;  ///< How many calls it is from a change.

    std::optional<Result> result;
};

using Entries = std::vector<Entry*>;

struct Module {
    std::string label;  ///< `Shop.Tests (net10.0)`
    Launch launch;
    /// How long its process may be silent outside any test: in starting, listing, fixtures and ending.
    Seconds pause_limit{};
    Seconds longest_pause{};

    std::vector<Entry> tests;
    std::deque<Entry> unlisted;    ///< Tests that turned up only with their results.
    std::vector<Notice> problems;  ///< Each fails the run, and is no one test's fault.

    /// Those that have a result, by name.
    [[nodiscard]] std::vector<const Entry*> results() const;
};

/// Hears of a run as it goes, one call at a time.
class Observer {
public:
    virtual ~Observer() = default;

    /// The tests are listed, and none has run. This is the time to choose them.
    virtual void listed(Module& module) = 0;
    virtual void started(const Module& /*module*/, const Entry& /*entry*/) {}
    /// A later result for the same test replaces this one.
    virtual void ended(const Module& /*module*/, const Entry& /*entry*/) {}
    /// Its process has gone before it ended.
    virtual void abandoned(const Entry& /*entry*/) {}
    virtual void remark(const Module& /*module*/, const std::string& /*text*/) {}
    /// Several times a second.
    virtual void tick() {}
};

}  // namespace testtrace
