// Runs modules side by side. docs/running.md describes what the user sees.
#pragma once

#include <span>

#include "supervise/module.h"

namespace testtrace {

struct Capacity {
    std::size_t processes = 1;  ///< That run tests at the same time.
    std::size_t parts = 1;      ///< Into which each module's tests are divided.
    std::size_t restarts = 0;   ///< For each module.
};

/// Lists and runs the tests of each module that has no problem yet. Afterwards every planned test has a
/// result, and no process is left. Returns false if it was interrupted: the observer does not hear of the
/// results that say so.
bool supervise(std::span<Module> modules, const Capacity& capacity, Observer& observer);

}  // namespace testtrace
