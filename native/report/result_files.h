// The results of a supervised run in the formats that build servers read.
#pragma once

#include <chrono>
#include <span>
#include <string>

#include "supervise/module.h"

namespace testtrace {

// In both, each problem of a module appears as a failed test, since few readers show anything else.

std::string trx_report(std::span<const Module> modules, std::chrono::system_clock::time_point start,
                       Seconds duration);
std::string junit_report(std::span<const Module> modules, Seconds duration);

}  // namespace testtrace
