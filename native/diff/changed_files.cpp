// A diff is read by the counts in its hunk headers, because a removed line `-- x` looks like a file header.
// Every way in which git and diff name a file without showing its lines marks the whole file.
#include "diff/changed_files.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <optional>
#include <utility>

#include "support/error.h"
#include "support/text.h"

namespace testtrace {
namespace {

constexpr auto none = std::string_view::npos;

bool take_prefix(std::string_view& text, std::string_view prefix) {
    const bool found = text.starts_with(prefix);
    text.remove_prefix(found ? prefix.size() : 0);
    return found;
}

std::optional<std::size_t> take_number(std::string_view& text, int base = 10) {
    std::uint32_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return error == std::errc() ? std::optional<std::size_t>(number) : std::nullopt;
}

bool is_octal_byte(std::string_view digits) {
    return digits.size() == 3 && digits >= "200" && digits <= "377" &&
           digits.find_first_not_of("01234567") == none;
}

/// Git puts a path with unusual characters in quotes, and writes bytes beyond ASCII in octal.
std::string plain_path(std::string_view text) {
    const bool quoted = text.size() > 1 && text.front() == '"' && text.back() == '"';
    text = quoted ? text.substr(1, text.size() - 2) : text;
    std::string path;
    while (!text.empty()) {
        if (!take_prefix(text, "\\")) {
            path += text.front();
            text.remove_prefix(1);
        } else if (auto digits = text.substr(0, 3); quoted && is_octal_byte(digits)) {
            path += static_cast<char>(take_number(digits, 8).value_or(0));
            text.remove_prefix(3);
        } else if (!quoted || !text.starts_with('"')) {
            path += '/';
        }
    }
    return path;
}

/// `path`, `path:12` or `path:12-34`. Any other colon is part of the path.
ChangedFile read_entry(std::string_view entry) {
    if (const auto colon = entry.rfind(':'); colon != none) {
        auto lines = trim(entry.substr(colon + 1));
        const auto first = take_number(lines);
        const auto last = take_prefix(lines, "-") ? take_number(lines) : first;
        if (first && last && lines.empty()) {
            return {plain_path(trim(entry.substr(0, colon))),
                    false,
                    {{std::min(*first, *last), std::max(*first, *last)}}};
        }
    }
    return {plain_path(entry)};
}

class DiffReader {
public:
    DiffReader(const std::vector<std::string_view>& lines, std::string_view origin)
        : lines_(lines), origin_(origin) {}

    std::vector<ChangedFile> read() && {
        while (next_ < lines_.size()) {
            read_line(without_return(lines_[next_++]));
        }
        add_announced();
        return std::move(files_);
    }

private:
    void read_line(std::string_view line) {
        if (line.starts_with("diff ") || line.starts_with("Index: ")) {
            add_announced();
            announced_ = last_name(line);
        } else if (line.starts_with("--- ") && next_ < lines_.size() && lines_[next_].starts_with("+++ ")) {
            const auto current = header_path(lines_[next_++]);
            add(current == "/dev/null" ? header_path(line) : current);
            files_.back().is_deleted = current == "/dev/null";
            announced_.clear();
        } else if (line.starts_with("@@ ")) {
            read_hunk(line);
        } else if (take_prefix(line, "rename from ")) {
            add(plain_path(line));
        } else if (take_prefix(line, "Only in ") && contains(line, ": ")) {
            add(plain_path(std::string(line).replace(line.find(": "), 2, "/")));
        } else if (matches_wildcard("Binary files * and * differ", line) && announced_.empty()) {
            const auto start = line.find(" and ") + 5;
            add(plain_path(line.substr(start, line.rfind(' ') - start)));
        } else if (take_prefix(line, "Submodule ")) {
            add(plain_path(line.substr(0, line.find(' '))));
        }
    }

    /// The second name of `diff --git a/x b/x`, or the only one of `diff --cc x`.
    static std::string last_name(std::string_view line) {
        const auto start =
            line.ends_with('"') ? line.rfind(" \"") : line.rfind(contains(line, " b/") ? " b/" : " ");
        return plain_path(line.substr(start + 1));
    }

    /// A tab sets the name apart from a time or a revision.
    static std::string header_path(std::string_view line) {
        return plain_path(trim(line.substr(0, line.find('\t')).substr(3)));
    }

    /// `@@ -12,3 +12,4 @@`, where a count of 1 may be left out.
    void read_hunk(std::string_view header) {
        // Where an editor gave the whole diff Windows line ends, they say nothing about the files.
        const bool converted = lines_[next_ - 1].ends_with('\r');
        const auto read_side = [&](std::string_view mark) {
            const auto start = take_prefix(header, mark) ? take_number(header) : std::nullopt;
            const auto count = take_prefix(header, ",") ? take_number(header) : 1;
            if (!start || !count || files_.empty()) {
                fail("this is not the header of a hunk in a file");
            }
            return std::pair(*count == 0 ? *start + 1 : *start, *count);
        };
        auto earlier = read_side("@@ -").second;
        auto [start, current] = read_side(" +");

        Hunk hunk{start};
        while (earlier > 0 || current > 0) {
            if (next_ == lines_.size()) {
                fail("the diff ends inside a hunk");
            }
            auto line = converted ? without_return(lines_[next_++]) : lines_[next_++];
            line = line.empty() ? " " : line;  // Editors strip the space from a blank line of context.
            const char mark = line.front();
            if (mark == '\\') {
                continue;  // "No newline at end of file"
            }
            if (!contains(" +-", {&mark, 1}) || (mark != '+' && earlier-- == 0) ||
                (mark != '-' && current-- == 0)) {
                fail("the hunk has other lines than its header says");
            }
            hunk.lines.emplace_back(line);
        }
        if (next_ < lines_.size() && continues_hunk(without_return(lines_[next_]))) {
            fail("the hunk has more lines than its header says");
        }
        files_.back().hunks.push_back(std::move(hunk));
    }

    /// A mailed patch ends with `-- `.
    static bool continues_hunk(std::string_view line) {
        return line.starts_with('+') || (line.starts_with('-') && !line.starts_with("--"));
    }

    void add(std::string path) { files_.push_back({std::move(path), true}); }

    void add_announced() {
        if (!announced_.empty()) {
            add(std::exchange(announced_, {}));
        }
    }

    [[noreturn]] void fail(std::string_view reason) const {
        throw Error(std::string(origin_) + ", line " + std::to_string(next_), reason);
    }

    const std::vector<std::string_view>& lines_;
    std::string_view origin_;
    std::size_t next_ = 0;
    std::string announced_;  ///< A file that a `diff` line named, until its `+++` line follows.
    std::vector<ChangedFile> files_;
};

/// Ranges add up. Hunks do not, because each patch of a series counts lines in another version of the file.
std::vector<ChangedFile> join_repeats(std::vector<ChangedFile> files) {
    std::vector<ChangedFile> joined;
    std::map<std::string, std::size_t> places;
    for (auto& file : files) {
        const auto [place, is_new] = places.emplace(file.path, joined.size());
        if (is_new) {
            joined.push_back(std::move(file));
        } else if (auto& first = joined[place->second]; first.ranges.empty() || file.ranges.empty()) {
            first = {file.path, file.from_diff};
        } else {
            first.ranges.insert(first.ranges.end(), file.ranges.begin(), file.ranges.end());
        }
    }
    return joined;
}

bool marks_a_diff(std::string_view line) {
    return matches_any({"+++ *", "@@ *", "diff -*", "Only in *: *", "Binary files * differ"},
                       without_return(line));
}

}  // namespace

std::vector<ChangedFile> parse_changed_files(std::string_view text, std::string_view origin) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        throw Error(origin,
                    "the file is in UTF-16; save it as UTF-8, or let `git diff --output=FILE` write it");
    }
    if (text.starts_with('\x1B')) {
        throw Error(origin, "the diff has colour codes; make it with `git diff --no-color`");
    }
    const auto lines = raw_lines(text);
    if (std::ranges::any_of(lines, marks_a_diff)) {
        auto files = DiffReader(lines, origin).read();
        if (files.empty()) {
            throw Error(origin, "the diff names no file");
        }
        return join_repeats(std::move(files));
    }
    std::vector<ChangedFile> files;
    for (const auto line : lines) {
        for (const auto entry : split(line, {"\r\0", 2})) {  // `git diff -z` ends names with a zero byte.
            if (!entry.starts_with('#')) {
                files.push_back(read_entry(entry));
            }
        }
    }
    return join_repeats(std::move(files));
}

std::vector<std::string_view> raw_lines(std::string_view text) {
    take_prefix(text, "\xEF\xBB\xBF");
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, text.find('\n')));
        text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
    }
    return lines;
}

std::string_view without_return(std::string_view line) {
    return line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0));
}

}  // namespace testtrace
