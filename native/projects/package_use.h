#pragma once

#include <span>

#include "projects/inputs.h"

namespace testtrace {

/// The ids in an attribute of a package item, in lower case. One that is not known raises a doubt.
std::vector<std::string> package_ids(Outline& outline, const Statement& item, const char* attribute);

/// Which packages the project takes, and where their versions come from.
PackageUse read_package_use(Outline& outline, const Facts& facts, std::span<const std::string> frameworks);

inline constexpr std::string_view package_reference_types = "*PackageReference";

}  // namespace testtrace
