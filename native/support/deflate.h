// Raw deflate streams: RFC 1951.
#pragma once

#include <string>

#include "support/cursor.h"

namespace testtrace {

/// At the fastest level.
std::string deflate(std::string_view bytes);

/// Throws Error unless `stream` starts with one that holds exactly `size` bytes.
std::string inflate(Cursor stream, std::size_t size);

}  // namespace testtrace
