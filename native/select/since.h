// Finding a baseline through git: that of the merge base or of a near ancestor, or else a new one.
#pragma once

#include "baseline/baseline.h"

namespace testtrace {

/// What users write in place of a ref, to compare with the previous run.
inline constexpr std::string_view since_last_run = "last-run";

inline constexpr std::size_t default_max_age = 50;

struct Since {
    std::string ref;
    Path store;                             ///< Empty for the repository's own.
    std::size_t max_age = default_max_age;  ///< In commits before the merge base.

    // How to build the merge base.
    Path solution;  ///< Empty to build the project alone.
    std::string configuration;
    BuildLocation common;  ///< What the user said of every build.
};

struct Base {
    Path baseline;
    std::string description;  ///< `3f2a9c1`, and how that relates to the merge base.
};

/// A baseline that holds `section`. Throws CodedError with the cause and what mends it.
Base find_base(const BuildLocation& build, const SectionName& section, const Since& since);

/// The file that holds what the runs of this build have passed so far.
Path last_run_file(const BuildLocation& build, const SectionName& section);

/// Projects share the checkout of the merge base, so it stays until this is called, after the last of them.
void remove_base_checkout(const BuildLocation& build);

}  // namespace testtrace
