// What a user says has changed: a list of paths with or without lines, or a unified diff.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace testtrace {

/// Lines of the current file, which count from 1.
struct LineRange {
    std::size_t first = 0;
    std::size_t last = 0;
};

/// A run of a diff's lines. Each keeps its mark: a space for context, `-` or `+`.
struct Hunk {
    std::size_t first_line = 0;  ///< Where in the current file it starts.
    std::vector<std::string> lines;
};

/// With neither ranges nor hunks, anything in the file may have changed.
struct ChangedFile {
    std::string path;  ///< With forward slashes. From a diff, it may start with a folder such as `b/`.
    bool from_diff = false;
    std::vector<LineRange> ranges;
    std::vector<Hunk> hunks;
    bool is_deleted = false;
};

/// Each path occurs once in the result. Throws Error, which names `origin`, for a text that is cut short or
/// is neither form.
std::vector<ChangedFile> parse_changed_files(std::string_view text, std::string_view origin);

/// The lines of a text, without a byte order mark and without their `\n`.
std::vector<std::string_view> raw_lines(std::string_view text);

/// `line` without the carriage return at its end, if it has one.
std::string_view without_return(std::string_view line);

}  // namespace testtrace
