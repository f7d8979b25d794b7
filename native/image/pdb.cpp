#include "image/pdb.h"

#include <algorithm>

#include "support/deflate.h"
#include "support/file_bytes.h"

namespace testtrace {
namespace {

/// The sign is in the lowest bit, and how far it extends depends on the encoded width (II.23.2). The result
/// is in two's complement, to be added to an unsigned number.
std::uint32_t read_signed(Cursor& cursor) {
    const auto first = cursor.peek();
    const unsigned bits = first < 0x80 ? 6 : (first < 0xC0 ? 13 : 28);
    const auto value = read_compressed(cursor);
    return (value >> 1) - ((value & 1) << bits);
}

/// An embedded PDB is `MPDB`, its size, and a raw deflate stream.
std::string unpack_embedded(Cursor data) {
    if (data.take(4) != "MPDB") {
        data.fail("the embedded PDB has a malformed header");
    }
    const auto size = data.u32();
    return inflate(data, size);
}

/// A CodeView entry is `RSDS` and then the GUID with which its PDB's id starts.
bool refers_to(const DebugEntry& entry, const Pdb& pdb) {
    return entry.type == DebugEntry::CodeView &&
           entry.data.at(4).take(16) == pdb.metadata().pdb_id().substr(0, 16);
}

}  // namespace

std::unique_ptr<Pdb> Pdb::open(const Assembly& assembly) {
    const auto entries = assembly.pe().debug_entries();
    const auto embedded = std::ranges::find(entries, DebugEntry::EmbeddedPdb, &DebugEntry::type);
    if (embedded != entries.end()) {
        return std::make_unique<Pdb>(assembly.path() + " (embedded PDB)", unpack_embedded(embedded->data));
    }
    const auto path = to_path(assembly.path()).replace_extension(".pdb");
    if (!is_regular_file(path)) {
        return nullptr;
    }
    auto file = read_file(path);
    if (!file.starts_with("BSJB")) {
        return nullptr;
    }
    auto pdb = std::make_unique<Pdb>(to_text(path), std::move(file));
    const bool matches = std::ranges::any_of(entries, [&](const auto& one) { return refers_to(one, *pdb); });
    return matches ? std::move(pdb) : nullptr;
}

Pdb::Pdb(std::string name, std::string bytes)
    : name_(std::move(name)),
      bytes_(std::move(bytes)),
      source_{name_, bytes_},
      metadata_(Cursor(source_, source_.bytes)) {}

std::string Pdb::document_name(Row document) const {
    auto parts = metadata_.blob({Table::Document, document}, 0);
    const auto separator = parts.take(1);
    std::string name;
    while (!parts.done()) {
        name += metadata_.blob_at(read_compressed(parts)).rest();
        if (name.size() > longest_name) {
            parts.fail("a name is too long");
        }
        if (!parts.done() && separator.front() != '\0') {
            name += separator;
        }
    }
    return name;
}

std::string_view Pdb::document_checksum(Row document) const {
    return metadata_.blob({Table::Document, document}, 2).rest();
}

std::vector<SequencePoint> Pdb::sequence_points(Row method) const {
    std::vector<SequencePoint> points;
    if (metadata_.count(Table::MethodDebugInformation) == 0) {
        return points;
    }
    const Token row(Table::MethodDebugInformation, method);
    auto records = metadata_.blob(row, 1);
    if (records.done()) {
        return points;
    }
    read_compressed(records);  // The signature of the locals.
    SequencePoint point{.document = metadata_.cell(row, 0)};
    if (point.document == 0) {
        point.document = read_compressed(records);
    }
    for (bool first = true; !records.done(); first = false) {
        const auto advance = read_compressed(records);
        if (advance == 0 && !first) {
            point.document = read_compressed(records);
            continue;
        }
        point.offset += advance;
        const auto lines = read_compressed(records);
        const auto columns = lines == 0 ? read_compressed(records) : read_signed(records);
        if (lines == 0 && columns == 0) {
            continue;  // Hidden.
        }
        const auto read_delta = points.empty() ? read_compressed : read_signed;
        point.start.line += read_delta(records);
        point.start.column += read_delta(records);
        point.end = {point.start.line + lines, point.start.column + columns};
        points.push_back(point);
    }
    return points;
}

Row Pdb::kickoff_of(Row move_next) const {
    const auto rows = metadata_.find(Table::StateMachineMethod, 0, {Table::MethodDef, move_next});
    return rows.empty() ? 0 : metadata_.cell({Table::StateMachineMethod, rows.front()}, 1);
}

Row Pdb::move_next_of(Row kickoff) const {
    for (const Row row : metadata_.rows(Table::StateMachineMethod)) {
        if (const Token pair(Table::StateMachineMethod, row); metadata_.cell(pair, 1) == kickoff) {
            return metadata_.cell(pair, 0);
        }
    }
    return 0;
}

}  // namespace testtrace
