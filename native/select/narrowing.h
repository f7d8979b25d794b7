// What a recording says of the tests of a later build. Sets of tests are of indexes into that build's suite.
#pragma once

#include "baseline/baseline.h"
#include "frameworks/suite.h"

namespace testtrace {

/// The platform and the version of .NET, outside which traces do not hold.
std::string trace_platform(const SectionName& section);

std::uint32_t hash_of_filter(std::string_view filter);

class Narrowing {
public:
    /// `section` must have a recording. Throws Error if that is malformed.
    Narrowing(const Section& section, const Suite& suite, std::string_view filter);

    [[nodiscard]] bool is_due(std::size_t test) const { return due_.has(test); }
    [[nodiscard]] std::uint32_t microseconds(std::size_t test) const { return microseconds_[test]; }

    /// The tests that do not execute a method, which is given by its row in the recorded build.
    [[nodiscard]] Bits spared_by_method(const std::string& assembly, Row earlier) const;

    struct Readers {
        Bits spared;
        Bits spared_behind_library;  ///< A library may have read the file for another test, and kept it.
    };
    /// `is_listed` tells whether the file came or went, which also shows in the folders above it.
    [[nodiscard]] Readers readers_of(bool in_output, std::string_view path, bool is_listed) const;

private:
    [[nodiscard]] Bits traced_but(const Bits& recorded) const;

    Recording recording_;
    /// Each index in the suite and in the recording.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> traced_;
    Bits due_;
    std::vector<std::uint32_t> microseconds_;
};

}  // namespace testtrace
