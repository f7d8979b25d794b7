// The standard streams of a program of ours. The shared library must leave those of its host alone.
#pragma once

#include <cstdio>
#include <optional>

#include "support/files.h"

namespace testtrace {

/// From now on the streams pass bytes on as they are, and a terminal reads them as UTF-8 with ANSI escapes.
void prepare_streams();

/// Nothing if the stream is no terminal, and zero if that does not tell its width.
std::optional<std::size_t> terminal_columns(std::FILE* stream);

/// Empty unless the stream goes to a regular file.
Path file_behind(std::FILE* stream);

}  // namespace testtrace
