// A diff and the current file together give the earlier file, so the two outlines can be compared. That is
// exact for deleted lines, for comments, and for a body that shares its line with its declaration. A list of
// lines says nothing about what they were, so they must lie wholly inside a body.
#include "diff/source_edit.h"

#include <algorithm>
#include <string>

#include "diff/csharp_outline.h"
#include "support/text.h"

namespace testtrace {
namespace {

/// A text, and the positions of views into it.
class Text {
public:
    explicit Text(std::string_view text) : lines_(raw_lines(text)) {
        for (const char& c : text) {
            if ((c & 0x80) != 0) {
                beyond_ascii_.push_back(&c);
            }
        }
    }

    [[nodiscard]] const std::vector<std::string_view>& lines() const { return lines_; }

    [[nodiscard]] std::uint32_t line_of(std::string_view part) const {
        const auto start_of = [](std::string_view line) { return line.data(); };
        return static_cast<std::uint32_t>(std::ranges::upper_bound(lines_, start_of(part), {}, start_of) -
                                          lines_.begin());
    }

    /// Whatever the encoding, a line has no fewer columns than ASCII characters and no more than bytes.
    [[nodiscard]] EditedBody locate(EditedBody::Kind kind, std::string_view body) const {
        const auto first = line_of(body);
        const auto last = line_of(body.substr(body.size()));
        const auto beyond_ascii = std::ranges::lower_bound(beyond_ascii_, body.data()) -
                                  std::ranges::lower_bound(beyond_ascii_, lines_[first - 1].data());
        return {
            kind,
            {first, static_cast<std::uint32_t>(body.begin() - lines_[first - 1].begin() - beyond_ascii) + 1},
            {last, static_cast<std::uint32_t>(body.end() - lines_[last - 1].begin()) + 1}};
    }

private:
    std::vector<std::string_view> lines_;
    std::vector<const char*> beyond_ascii_;
};

/// The compiler ends a line at more characters than diff does.
void check_line_ends(std::string_view source) {
    if (contains(source, {"\0", 1})) {
        throw Error("it is not in UTF-8");
    }
    const bool unusual = std::ranges::any_of(raw_lines(source), [](std::string_view line) {
        return contains(without_return(line), "\r") || contains(line, "\u0085") || contains(line, "\u2028") ||
               contains(line, "\u2029");
    });
    if (unusual) {
        throw Error("it has line ends other than LF and CRLF");
    }
}

struct Versions {
    std::string earlier;
    std::string current;
};

/// Both take their edited lines from the diff, whose line ends git may have made unlike those on disk.
Versions rebuild(const std::vector<std::string_view>& lines, const std::vector<Hunk>& hunks) {
    Versions versions;
    std::size_t next = 0;
    const auto mismatch = [&] {
        return Error("line " + std::to_string(next + 1) + " is not what the diff says; make the diff again");
    };
    const auto copy_until = [&](std::size_t end) {
        if (end < next || end > lines.size()) {
            throw mismatch();
        }
        for (; next < end; ++next) {
            versions.earlier.append(lines[next]) += '\n';
            versions.current.append(lines[next]) += '\n';
        }
    };
    for (const auto& hunk : hunks) {
        copy_until(hunk.first_line - 1);
        for (const std::string_view line : hunk.lines) {
            auto text = line.substr(1);
            text.remove_prefix(next == 0 && text.starts_with("\uFEFF") ? 3 : 0);
            if (line.front() == '-') {
                versions.earlier.append(text) += '\n';
            } else if (next == lines.size() || without_return(text) != without_return(lines[next])) {
                throw mismatch();
            } else if (line.front() == '+') {
                versions.current.append(text) += '\n';
                ++next;
            } else {
                copy_until(next + 1);
            }
        }
    }
    copy_until(lines.size());
    return versions;
}

std::vector<EditedBody> compare(const Versions& versions, bool with_documentation) {
    const Text earlier_text(versions.earlier);
    const Text text(versions.current);
    const auto earlier = csharp_outline(versions.earlier, with_documentation);
    std::vector<EditedBody> bodies;
    auto before = earlier.begin();  // Each outline ends with the rest of the file, so they end together.
    for (const auto& now : csharp_outline(versions.current, with_documentation)) {
        if (before != earlier.end() && now.tokens == before->tokens &&
            now.body.empty() == before->body.empty()) {
            if (now.body != before->body) {
                bodies.push_back(text.locate(EditedBody::Changed, now.body));
            } else if (!now.body.empty() && text.line_of(now.body) != earlier_text.line_of(before->body)) {
                bodies.push_back(text.locate(EditedBody::Moved, now.body));
            }
            ++before;
        } else if (now.is_plain_method) {
            bodies.push_back(text.locate(EditedBody::Added, now.body));
        } else {
            // If a method was edited rather than added, the outlines parted there.
            const auto added = std::ranges::find(bodies, EditedBody::Added, &EditedBody::kind);
            const auto line = now.tokens.empty() ? text.lines().size() : text.line_of(now.tokens.front());
            throw Error("a declaration changed near line " +
                        std::to_string(added == bodies.end() ? line : added->start.line));
        }
    }
    return bodies;
}

/// Sorted, with those that overlap made one.
std::vector<LineRange> disjoint(std::vector<LineRange> ranges) {
    std::ranges::sort(ranges, {}, &LineRange::first);
    std::vector<LineRange> joined;
    for (const auto& range : ranges) {
        if (joined.empty() || range.first > joined.back().last) {
            joined.push_back(range);
        }
        joined.back().last = std::max(joined.back().last, range.last);
    }
    return joined;
}

std::vector<EditedBody> find_bodies(std::string_view source, const std::vector<LineRange>& ranges) {
    const Text text(source);
    auto outline = csharp_outline(source.substr(source.starts_with("\uFEFF") ? 3 : 0), false);
    std::erase_if(outline, [](const Declaration& one) { return one.body.empty(); });
    std::vector<bool> is_listed(outline.size());
    for (const auto& range : disjoint(ranges)) {
        const auto name = "line " + std::to_string(range.first) +
                          (range.first == range.last ? "" : " to " + std::to_string(range.last));
        if (range.first == 0 || range.last > text.lines().size()) {
            throw Error("it has no " + name);
        }
        const auto last = text.lines()[range.last - 1];
        const std::string_view lines(text.lines()[range.first - 1].begin(), last.end());
        const auto code = trim(lines).empty() ? lines : trim(lines);
        const auto owner = std::ranges::partition_point(outline, [&](const Declaration& one) {
            return one.body.data() + one.body.size() < code.data() + code.size();
        });
        const auto is_directive = [](std::string_view line) { return line.starts_with('#'); };
        if (owner == outline.end() || owner->body.data() > code.data() ||
            std::ranges::any_of(lines_of(lines), is_directive)) {
            throw Error(name + " holds more than a method body; a diff would show what changed");
        }
        is_listed[static_cast<std::size_t>(owner - outline.begin())] = true;
    }
    std::vector<EditedBody> bodies;
    for (std::size_t index = 0; index < outline.size(); ++index) {
        if (is_listed[index] || !bodies.empty()) {
            bodies.push_back(
                text.locate(is_listed[index] ? EditedBody::Changed : EditedBody::Moved, outline[index].body));
        }
    }
    return bodies;
}

}  // namespace

std::vector<EditedBody> edited_bodies(std::string_view source, const ChangedFile& file,
                                      bool with_documentation) {
    check_line_ends(source);
    if (!file.hunks.empty()) {
        const auto versions = rebuild(raw_lines(source), file.hunks);
        check_line_ends(versions.earlier);
        return compare(versions, with_documentation);
    }
    if (file.ranges.empty()) {
        throw Error("no lines are given, so a constant or a declaration may have changed");
    }
    return find_bodies(source, file.ranges);
}

}  // namespace testtrace
