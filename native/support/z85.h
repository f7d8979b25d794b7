// Z85 spells four bytes as five characters that need no escape in JSON.
#pragma once

#include <string>
#include <string_view>

namespace testtrace {

/// Pads the bytes with zeros to a multiple of four.
void append_z85(std::string& text, std::string_view bytes);

/// Checks nothing: characters outside the alphabet count as zeros, and an incomplete group is dropped.
std::string from_z85(std::string_view text);

}  // namespace testtrace
