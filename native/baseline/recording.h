// What a baseline knows of a run: how each test ended, how long it took, and what it depends on.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "support/bits.h"
#include "support/hash.h"

namespace testtrace {

/// From worst to best. Baselines store these digits.
enum class Standing : char {
    Due = '0',       ///< It failed or did not run, so it runs whatever changes.
    Untraced = '1',  ///< It runs if it can reach a change.
    Traced = '2',    ///< Its trace can rule changes out.
};

struct TestRecord {
    Hash test = 0;  ///< Its identity.
    Standing standing = Standing::Due;
    std::uint32_t microseconds = 0;
    /// The hash of a filter that may have kept some of its cases from running, or 0.
    /// Under any other it is due.
    std::uint32_t filter = 0;
};

/// What a test would execute and read if it ran alone.
struct Trace {
    Bits methods;  ///< Numbered through the own assemblies, in the order of their paths and rows.
    std::set<Hash> files;

    void add(const Trace& more) {
        methods.add(more.methods);
        files.insert(more.files.begin(), more.files.end());
    }
};

/// Traces are stored by method and not by test. Selection then decodes only what changed, and the many
/// methods that the same tests execute share one set.
struct Recording {
    std::string platform;  ///< Where the traces hold.
    std::vector<TestRecord> tests;

    /// Sets of indexes into `tests`, each as the lengths of its runs of absent and present tests in turn.
    std::vector<std::string> sets;
    std::vector<std::uint32_t> set_of_method;
    std::map<std::string, std::uint32_t> first_method;  ///< By the path of the assembly.
    std::map<Hash, std::uint32_t> set_of_file;

    /// `traces` has one for each of `tests`.
    void set_traces(std::span<const Trace> traces, std::size_t method_count);

    // These throw Error for a recording that is malformed.
    [[nodiscard]] std::vector<Trace> traces() const;
    [[nodiscard]] Bits tests_in(std::uint32_t set) const;

    /// Takes from a recording of the same build each test on which that one is better informed.
    void absorb(const Recording& other);
};

}  // namespace testtrace
