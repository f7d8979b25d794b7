#include "baseline/record_file.h"

#include "build/tree.h"
#include "support/text.h"

namespace testtrace {
namespace {

std::string header(int version) {
    return std::string(baseline_signature) + R"("version":)" + std::to_string(version) + R"(,"records":[)";
}

std::string footer(std::span<const Record> records) {
    Hash checksum = 0;
    for (const auto& record : records) {
        checksum = hash_all(checksum, record.line);
    }
    std::string text = R"({"checksum":")";
    put_hex(text, checksum);
    return text + R"("}]})";
}

/// Takes `opening`, then returns what comes before the next quote.
std::string_view take_field(std::string_view& rest, std::string_view opening) {
    const auto end = rest.find('"', opening.size());
    if (!rest.starts_with(opening) || end == std::string_view::npos) {
        throw Error("a record is malformed");
    }
    const auto field = rest.substr(opening.size(), end - opening.size());
    rest.remove_prefix(end);
    return field;
}

constexpr std::string_view kind_opening = R"({"kind":")";
constexpr std::string_view id_opening = R"(","id":")";
constexpr std::string_view uses_opening = R"(","uses":")";
constexpr std::string_view body_opening = R"(","body":)";
constexpr std::string_view closing = "},";

}  // namespace

std::string make_record(std::string_view kind, Hash id, std::span<const Hash> uses, std::string_view body) {
    constexpr std::size_t room_for_fields = 80;
    std::string line;
    line.reserve(room_for_fields + 2 * uses.size_bytes() + body.size());
    line.append(kind_opening).append(kind).append(id_opening);
    put_hex(line, id);
    line += uses_opening;
    for (const Hash used : uses) {
        put_hex(line, used);
    }
    line.append(body_opening).append(body).append(closing);
    return line;
}

Record parse_record(std::string_view line) {
    auto rest = line;
    const auto kind = take_field(rest, kind_opening);
    auto id = take_field(rest, id_opening);
    const auto uses = take_field(rest, uses_opening);
    if (!rest.starts_with(body_opening) || !rest.ends_with(closing)) {
        throw Error("a record is cut short");
    }
    rest.remove_suffix(closing.size());
    return {kind, take_hex<Hash>(id), uses, rest.substr(body_opening.size()), line};
}

bool is_in_version(std::string_view content, int version) {
    const auto lines = lines_of(content.substr(0, content.find('[') + 1));
    return !lines.empty() && lines.front() == header(version);
}

std::vector<Record> read_records(std::string_view content, int version) {
    const auto lines = lines_of(content);
    if (lines.empty()) {
        throw Error("it is empty");
    }
    if (!lines.front().starts_with(baseline_signature)) {
        throw Error(contains(content, "testtrace-baseline")
                        ? "it was reformatted, and must have one record on each line"
                        : "it is not a TestTrace baseline");
    }
    if (lines.front() != header(version)) {
        if (!lines.front().ends_with('[')) {
            throw Error("its lines were joined or cut short");
        }
        throw ForeignBaseline("it is in a later version of the format than " + std::to_string(version));
    }
    std::vector<Record> records;
    for (std::size_t index = 1; index + 1 < lines.size(); ++index) {
        records.push_back(parse_record(lines[index]));
    }
    if (lines.back() != footer(records)) {
        throw Error("it was cut short or edited");
    }
    return records;
}

void lay_out(std::span<const Record> records,
             const std::function<void(std::span<const std::string_view>)>& write) {
    const auto first = header(baseline_version);
    const auto last = footer(records);
    std::vector<std::string_view> parts{first, "\n"};
    for (const auto& record : records) {
        parts.insert(parts.end(), {record.line, "\n"});
    }
    parts.insert(parts.end(), {last, "\n"});
    write(parts);
}

}  // namespace testtrace
