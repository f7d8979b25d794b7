#pragma once

#include <cstdint>
#include <string>

#include "support/error.h"

namespace testtrace {

/// Every coded message. The number is what follows `TT`; docs/messages.md explains each.
enum class Code : std::uint16_t {
    // Selection is impossible, so everything runs.
    BaselineMissing = 1001,
    BaselineDamaged = 1002,
    BaselineForeign = 1003,
    BuildUnreadable = 1004,
    LibraryNotLoaded = 1005,
    UnknownAdapter = 1006,
    NoTestsFound = 1007,
    FilterNotApplied = 1008,
    NoMergeBase = 1101,
    BaseNotBuilt = 1102,

    // A recording is incomplete.
    NotTraced = 1401,
    NotRecorded = 1402,

    // About affected projects.
    ChangesUnknown = 1201,
    ProjectNotEvaluated = 1202,
    FileNotOwned = 1203,
    ProjectOutside = 1204,

    // A supervised run goes on.
    OptionIgnored = 1301,
    HistoryUnusable = 1302,

    // The change affects every test.
    RunnerChanged = 2001,
    RuntimeChanged = 2002,
    ChangeNotMapped = 2003,

    // The command fails.
    BadUsage = 3001,
    SnapshotFailed = 3002,
    FormatUnfit = 3101,
    CommandFailed = 3102,
    ShardsDiffer = 3103,
    BuildFailed = 3301,
    TestsNotListed = 3302,
    NoTestMatches = 3303,
    NoCulprit = 3304,
    RunnerError = 3305,
    CannotResume = 3306,
    RunInterrupted = 3307,
};

struct Notice {
    Code code{};
    std::string message;

    /// `TT1001`
    [[nodiscard]] std::string label() const { return "TT" + std::to_string(static_cast<int>(code)); }
    /// `TT1001: there is no baseline at ...`
    [[nodiscard]] std::string line() const { return label() + ": " + message; }
};

/// A failure whose code is known where it arises.
class CodedError : public Error {
public:
    CodedError(Code code, const std::string& message) : Error(message), code_(code) {}

    [[nodiscard]] Notice notice() const { return {code_, what()}; }

private:
    Code code_;
};

}  // namespace testtrace
