#include "image/metadata.h"

#include <algorithm>
#include <optional>

namespace testtrace {
namespace {

/// Reads one count for each table in the bit set `present`.
void read_counts(Cursor& stream, std::uint64_t present, std::span<Row> counts) {
    for (std::size_t table = 0; table < table_count; ++table) {
        if ((present >> table & 1) == 0) {
            continue;
        }
        counts[table] = stream.u32();
        if (counts[table] >= Token::last_row) {
            stream.fail("a table has more rows than a token can name");
        }
    }
}

unsigned width_of(const Column& column, unsigned heap_sizes, std::span<const Row> counts) {
    const auto wide_if = [](bool wide) { return wide ? 4U : 2U; };
    switch (column.kind) {
    case Column::None:
        return 0;
    case Column::String:
        return wide_if((heap_sizes & 1) != 0);
    case Column::Guid:
        return wide_if((heap_sizes & 2) != 0);
    case Column::Blob:
        return wide_if((heap_sizes & 4) != 0);
    case Column::Index:
        return wide_if(std::ranges::any_of(column.targets, [&](Table target) {
            return counts[static_cast<std::size_t>(target)] >= 1U << (16 - column.tag_bits);
        }));
    default:
        return wide_if(column.kind == Column::U32);
    }
}

}  // namespace

Metadata::Metadata(Cursor root)
    : root_(root), strings_(root.part(0)), user_strings_(strings_), blobs_(strings_), guids_(strings_) {
    if (root.take(4) != "BSJB") {  // II.24.2.1
        fail("the metadata signature is missing");
    }
    const auto version_size = root.skip(8).u32();
    std::optional<Cursor> tables;
    Counts counts{};
    for (auto streams = root.skip(version_size).skip(2).u16(); streams > 0; --streams) {  // II.24.2.2
        const auto offset = root.u32();
        auto stream = root_.at(offset).part(root.u32());
        const auto name = root.c_string();
        root.skip(3 - name.size() % 4);
        if (name == "#~" || name == "#-") {
            tables = stream;
        } else if (name == "#Strings") {
            strings_ = stream;
        } else if (name == "#US") {
            user_strings_ = stream;
        } else if (name == "#Blob") {
            blobs_ = stream;
        } else if (name == "#GUID") {
            guids_ = stream;
        } else if (name == "#Pdb") {
            // The widths of a PDB's indexes depend on the row counts of its assembly.
            pdb_id_ = stream.take(20);
            const auto present = stream.skip(4).u64();
            read_counts(stream, present, counts);
        }
    }
    if (!tables) {
        fail("the metadata has no tables");
    }
    // Each step goes to the end of the last name that is within reach.
    for (auto names = strings_; names.rest().size() > longest_name;) {
        const auto end = names.rest().rfind('\0', longest_name);
        if (end == std::string_view::npos) {
            names.fail("a name is too long");
        }
        names.skip(end + 1);
    }
    read_tables(*tables, counts);
}

void Metadata::read_tables(Cursor stream, Counts counts) {  // II.24.2.6
    const unsigned heap_sizes = stream.skip(6).u8();
    const auto present = stream.skip(1).u64();
    read_counts(stream.skip(8), present, counts);
    constexpr unsigned extra_data = 0x40;
    stream.skip((heap_sizes & extra_data) != 0 ? 4 : 0);

    for (std::size_t index = 0; index < table_count; ++index) {
        if ((present >> index & 1) == 0 || counts[index] == 0) {
            continue;
        }
        auto& table = tables_[index];
        table.columns = columns_of(static_cast<Table>(index)).data();
        for (std::size_t column = 0; column < most_columns; ++column) {
            table.row_size = static_cast<std::uint8_t>(table.row_size +
                                                       width_of(table.columns[column], heap_sizes, counts));
            table.offsets[column + 1] = table.row_size;
        }
        if (table.row_size == 0) {
            // Pointer and edit-and-continue tables are among these. No compiler writes them to a build.
            stream.fail("metadata table " + std::to_string(index) + " is not supported");
        }
        table.rows = counts[index];
        table.data = stream.take(std::size_t{table.rows} * table.row_size).data();
    }
}

std::string_view Metadata::guid(Token token, std::size_t column) const {
    const std::size_t index = cell(token, column);
    return index == 0 ? "" : guids_.at((index - 1) * 16).take(16);
}

Rows Metadata::list(Token token, std::size_t column) const {
    const Row first = cell(token, column);
    const Row end = count(layout(token.table()).columns[column].targets[0]) + 1;
    const Row next = token.row() == count(token.table()) ? end : cell(Token(token.value() + 1), column);
    if (first == 0 || first > next || next > end) {
        fail_on(token);
    }
    return {first, next};
}

Rows Metadata::find(Table table, std::size_t column, Token key) const {
    if (count(table) == 0) {
        return {1, 1};
    }
    const auto& kind = layout(table).columns[column];
    const auto tag = std::ranges::find(kind.targets, key.table()) - kind.targets.begin();
    const auto wanted = key.row() << kind.tag_bits | static_cast<std::uint32_t>(tag);
    const auto value_of = layout(table).cells(column);
    // Owners are asked for in no order, so the search avoids branches, which could not be predicted.
    Row first = 1;
    for (Row span = count(table); span > 1; span -= span / 2) {
        first += value_of(first + span / 2 - 1) < wanted ? span / 2 : 0;
    }
    first += value_of(first) < wanted ? 1U : 0U;
    Row end = first;
    while (end <= count(table) && value_of(end) == wanted) {
        ++end;
    }
    return {first, end};
}

void Metadata::require_sorted(Table table, std::size_t column) const {
    if (count(table) > 0 && !std::ranges::is_sorted(rows(table), {}, layout(table).cells(column))) {
        fail("metadata table " + std::to_string(static_cast<int>(table)) + " is not sorted");
    }
}

std::string_view Metadata::user_string(Token token) const {
    const auto bytes = sized(user_strings_.at(token.row())).rest();
    return bytes.substr(0, bytes.size() & ~std::size_t{1});  // II.24.2.4: a flag byte follows the text.
}

void Metadata::fail_on(Token token) const {
    fail("row " + std::to_string(token.row()) + " of metadata table " +
         std::to_string(static_cast<int>(token.table())) + " is missing or malformed");
}

}  // namespace testtrace
