#pragma once

#include <span>
#include <string>
#include <string_view>

namespace testtrace {

/// `; did you mean --manifest?`, to end a message with. Empty if no choice is close to `word`.
std::string suggest(std::string_view word, std::span<const std::string> choices);

/// `json, filter, runsettings`
std::string listed(std::span<const std::string> choices);

}  // namespace testtrace
