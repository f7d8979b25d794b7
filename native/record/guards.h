// Finding code that runs only while some state is not yet filled: `x ??= Build()`, a lookup that misses, a
// flag, a pool that is empty.
//
// One pass over a method notes for each value on the stack which fields it came from. A *guard* is a decision
// on such a value, one side of which changes the same field. The pass ignores loops, and knows what a callee
// returns and writes to a depth of two calls. A false guard only makes traces larger.
#pragma once

#include <set>

#include "record/callee.h"

namespace testtrace {

/// Where a value may be kept between tests.
struct Place {
    Hash key = 0;
    TypeId holder;  ///< Set for an instance field, which lasts only if its object does.

    bool operator<(const Place& other) const { return key < other.key; }
};

struct MethodFlow {
    std::vector<Line> lines;

    struct GuardedCall {
        std::uint32_t line;
        Place place;
    };
    std::vector<GuardedCall> guarded;
    /// The methods whose delegates it gives to code that may keep their results.
    std::vector<MethodId> callbacks;

    std::set<Place> returned;  ///< What its result depends on.
    std::set<Place> written;
};

class GuardFinder {
public:
    explicit GuardFinder(Program& program) : program_(program) {}

    /// The method must have IL.
    MethodFlow analyze(MethodId method) { return analyze(method, depth); }

private:
    class Pass;
    static constexpr int depth = 2;

    struct Summary {
        std::set<Place> returned;
        std::set<Place> written;
    };

    MethodFlow analyze(MethodId method, int levels);
    const Summary& summary(MethodId method, int levels);

    Program& program_;
    std::unordered_map<Hash, Summary> summaries_;
};

}  // namespace testtrace
