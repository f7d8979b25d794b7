// The envelope of a baseline. It is one JSON document, laid out with one record on each line, so that a
// reader parses only the records that it needs and a writer copies the others as they are:
//
//     {"format":"testtrace-baseline","version":2,"records":[
//     {"kind":"assembly","id":"<hash>","uses":"","body":"..."},
//     {"kind":"section","id":"<hash>","uses":"<hash><hash>...","body":{...}},
//     {"checksum":"<hash>"}]}
//
// A hash is 16 hexadecimal digits. `uses` lists the records that this one refers to. The checksum covers
// each record's line without the blanks around it, so line ends and a byte order mark do not matter.
#pragma once

#include <array>
#include <charconv>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "support/error.h"
#include "support/files.h"
#include "support/hash.h"

namespace testtrace {

/// Any change to what a hash covers needs a new version, as well as any change to the layout. Each comes with
/// a step in migration.cpp.
inline constexpr int baseline_version = 2;

/// The baseline is sound, but of no use for this build.
class ForeignBaseline : public Error {
public:
    using Error::Error;
};

inline constexpr std::string_view section_kind = "section";
inline constexpr std::string_view assembly_kind = "assembly";

/// A view of one line.
struct Record {
    std::string_view kind;
    Hash id = 0;
    std::string_view uses;
    std::string_view body;  ///< JSON
    std::string_view line;
};

/// The line for a record.
std::string make_record(std::string_view kind, Hash id, std::span<const Hash> uses, std::string_view body);

/// Throws Error if `line` is not a record.
Record parse_record(std::string_view line);

/// Judges by the first line alone.
bool is_in_version(std::string_view content, int version);

/// Throws ForeignBaseline for another version of the format, and Error for anything else that is wrong.
std::vector<Record> read_records(std::string_view content, int version = baseline_version);

/// Hands `write` the parts of a file of these records.
void lay_out(std::span<const Record> records,
             const std::function<void(std::span<const std::string_view>)>& write);

/// Appends a number as hexadecimal digits, two for each of its bytes.
template <typename Number>
void put_hex(std::string& text, Number number) {
    std::array<char, 2 * sizeof number> digits{};
    for (auto place = digits.size(); place-- > 0; number >>= 4) {
        digits[place] = "0123456789abcdef"[number & 0xF];
    }
    text.append(digits.data(), digits.size());
}

/// Takes what `put_hex` wrote from the front of `text`. Throws Error if it is not there.
template <typename Number>
Number take_hex(std::string_view& text) {
    const auto digits = text.substr(0, 2 * sizeof(Number));
    Number number = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), number, 16).ptr !=
        text.data() + 2 * sizeof(Number)) {
        throw Error("a hash is malformed");
    }
    text.remove_prefix(digits.size());
    return number;
}

}  // namespace testtrace
