// A test that runs after another often skips work whose result it then uses: a type initializer, a cache, a
// pool, a container's singleton. Its own account lacks that work, though a change there can break it.
//
// So each piece of such work gets an account too, and the recorder credits it with what runs during its
// calls, whichever test is running. Afterwards a test inherits the accounts of the work that it would have
// had to do itself.
#pragma once

#include <unordered_map>

#include "frameworks/suite.h"
#include "record/probes.h"

namespace testtrace {

struct SharedWork {
    enum class Kind : std::uint8_t {
        Once,          ///< A test inherits it if it executes a trigger.
        OnInstance,    ///< The same, but only if an instance may have come from outside the test.
        Construction,  ///< It is a constructor, which a library may call once. The triggers are the type's
                       ///< methods.
    };

    Kind kind{};
    Account account = ambient;
    std::vector<MethodNumber> triggers;
    std::vector<MethodNumber> methods;  ///< Those that are a part of the work, and not only called by it.
    std::vector<MethodNumber> constructors;  ///< Of the instance, or of the type under construction.
    bool is_in_value = false;  ///< Then `constructors` are those of the classes that hold such a value.
    std::vector<MethodNumber> callers;  ///< Own code that calls the constructor.
    bool serves_library = false;        ///< The type extends one of a library, which may keep the instance.
};

/// The probes for a build, and what their accounts mean. The same build always gives the same plan.
struct RecordingPlan {
    ProbePlan probes;
    std::vector<SharedWork> shared;

    struct Roots {
        std::vector<Account> tests;
        std::vector<Account> hooks;
        /// What the runner calls, even if it only did so for another test.
        std::vector<MethodNumber> methods;
    };
    std::vector<Roots> roots;  ///< For each scope of the suite, without those of its parents.
    Account first_shared = 0;  ///< The accounts before it are those of roots.

    std::vector<MethodNumber> unprobed;  ///< They have no IL.
    std::vector<MethodNumber> library_callers;
    std::vector<MethodNumber> module_initializers;
};

RecordingPlan plan_recording(Program& program, const Suite& suite);

/// The number of each own assembly's first method, by the index of its unit, and then the count of all.
std::vector<MethodNumber> first_method_numbers(const Output& output);

}  // namespace testtrace
