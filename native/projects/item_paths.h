// From the expanded text of an item to the files that it may stand for.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace testtrace {

/// An absolute glob, in which a part that is not known stands for any run of folders. Empty if the text is
/// outside the sources, is made of other items, or tells nothing at all.
std::string item_glob(std::string_view folder, std::string_view text);

/// Whether the text ends in a name that is known in full.
bool names_one_file(std::string_view text);

bool matches_any_item_glob(std::span<const std::string> globs, std::string_view path);

}  // namespace testtrace
