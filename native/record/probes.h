// What the recorder is told to do in a test process, and the files in which it answers.
//
// Each method that executes is credited to *accounts*. A test method, a hook or a fixture's
// constructor is a *root* with an account of its own. So is each piece of work that may be done once
// for many tests (recording_plan.h).
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "image/schema.h"
#include "support/bits.h"
#include "support/files.h"

namespace testtrace {

using Account = std::uint32_t;

/// The methods of all own assemblies are numbered through, in the order of paths and rows.
using MethodNumber = std::uint32_t;

/// For what runs on behalf of no one test, and so of all.
inline constexpr Account ambient = 0;

struct Probe {
    // NOLINTNEXTLINE(performance-enum-size): a probe has no padding, and is stored as it is.
    enum Kind : std::uint32_t {
        // Roots, which last until the method or its task ends.
        Test,
        AsyncVoidTest,  ///< It lasts until its `Completion`.
        Hook,           ///< Within another root it is an ordinary method.
        StartUp,        ///< The entry point of an application that a test hosts.
        // At one instruction.
        Call,       ///< What runs during this call is credited to the account too.
        AsyncCall,  ///< The same, until the root ends.
        Completion,
        Break,  ///< The method only throws.
    };

    Row method = 0;
    Kind kind{};
    std::uint32_t offset = 0;
    Account account = ambient;

    [[nodiscard]] bool is_root() const { return kind <= StartUp; }
    auto operator<=>(const Probe&) const = default;
};

struct ProbedAssembly {
    std::string file;
    MethodNumber first_method = 0;
    std::vector<Probe> probes;  ///< Sorted.
};

struct ProbePlan {
    std::vector<ProbedAssembly> assemblies;
    MethodNumber method_count = 0;
    Account account_count = 1;

    // An account has a bit for each method, and these two.
    [[nodiscard]] MethodNumber entered() const { return method_count; }
    [[nodiscard]] MethodNumber started_process() const { return method_count + 1; }
    [[nodiscard]] std::size_t account_words() const { return Bits::words_for(method_count + 2); }
};

void write_plan(const ProbePlan& plan, const Path& folder);
ProbePlan read_plan(const Path& folder);
bool has_plan(const Path& folder);

/// The variable that gives a test process the folder with the plan.
inline constexpr auto* folder_variable = "TESTTRACE_RECORDING";
inline constexpr std::string_view recorder_class_id = "{6D2A7E1C-58B4-4F0A-9C37-7E5754726163}";

/// Each process maps a file of this kind: a word of HitFlags, and then the words of each account. It is whole
/// at any time, even if the process is killed.
inline constexpr std::string_view hits_extension = ".hits";
/// And it appends to one of this kind: an account, a blank, a path that was opened or examined,
/// and a zero byte.
inline constexpr std::string_view paths_extension = ".paths";

enum HitFlags : Bits::Word {  // NOLINT(performance-enum-size)
    Spoiled = 1,              ///< Own code was loaded that could not be probed.
    FilesUnwatched = 2,
};

}  // namespace testtrace
