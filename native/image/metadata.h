// The heaps and tables of an assembly or a portable PDB: ECMA-335 II.24.
#pragma once

#include <array>
#include <ranges>

#include "image/schema.h"
#include "support/cursor.h"

namespace testtrace {

/// Rows from the first up to, but not including, the second.
using Rows = std::ranges::iota_view<Row, Row>;

/// An unsigned integer in one, two or four bytes (II.23.2).
inline std::uint32_t read_compressed(Cursor& cursor) {
    const std::uint32_t first = cursor.u8();
    if (first < 0x80) {
        return first;
    }
    const std::uint32_t two = (first & 0x3F) << 8 | cursor.u8();
    if (first < 0xC0) {
        return two;
    }
    const std::uint32_t three = two << 8 | cursor.u8();
    return (three << 8 | cursor.u8()) & 0x1FFFFFFF;
}

/// Column widths are worked out once, and cells are decoded on demand. Every accessor throws Error for a
/// row or a heap offset that does not exist. Columns count from 0 in the order of the specification.
class Metadata {
public:
    /// `root` starts at the `BSJB` signature, and its bytes must outlive this object.
    explicit Metadata(Cursor root);

    [[nodiscard]] Row count(Table table) const { return layout(table).rows; }
    [[nodiscard]] Rows rows(Table table) const { return {1, count(table) + 1}; }

    /// Throws unless the row exists.
    void check(Token token) const {
        if (token.table() > Table::Unused || token.row() - 1 >= count(token.table())) {
            fail_on(token);
        }
    }

    /// A number, or the raw value of an index.
    [[nodiscard]] std::uint32_t cell(Token token, std::size_t column) const {
        check(token);
        const auto& table = layout(token.table());
        const char* at = table.data + std::size_t{token.row() - 1} * table.row_size + table.offsets[column];
        std::uint32_t value = 0;
        if (table.offsets[column + 1] - table.offsets[column] == 2) {
            std::memcpy(&value, at, 2);
        } else {
            std::memcpy(&value, at, 4);
        }
        return value;
    }

    [[nodiscard]] std::string_view string(Token token, std::size_t column) const {
        return strings_.at(cell(token, column)).c_string();
    }
    [[nodiscard]] Cursor blob(Token token, std::size_t column) const { return blob_at(cell(token, column)); }
    [[nodiscard]] Cursor blob_at(std::uint32_t offset) const { return sized(blobs_.at(offset)); }

    /// Sixteen bytes, or none.
    [[nodiscard]] std::string_view guid(Token token, std::size_t column) const;

    /// What a plain or coded index names. That may be no row, or one that does not exist.
    [[nodiscard]] Token reference(Token token, std::size_t column) const;

    /// The run of rows that starts at a list column and ends where the next row's starts.
    [[nodiscard]] Rows list(Token token, std::size_t column) const;

    /// The rows that name `key` in `column`. The table must be sorted by that column.
    [[nodiscard]] Rows find(Table table, std::size_t column, Token key) const;

    /// Throws unless `find` may be used on this column.
    void require_sorted(Table table, std::size_t column) const;

    /// The UTF-16 bytes of a string literal.
    [[nodiscard]] std::string_view user_string(Token token) const;

    /// The 20 bytes that tie a portable PDB to its assembly. Empty in an assembly.
    [[nodiscard]] std::string_view pdb_id() const { return pdb_id_; }

    [[noreturn]] void fail(std::string_view reason) const { root_.fail(reason); }

private:
    struct Layout {
        const char* data = nullptr;
        Row rows = 0;
        std::uint8_t row_size = 0;
        std::array<std::uint8_t, most_columns + 1> offsets{};
    };
    using Counts = std::array<Row, table_count>;

    static Cursor sized(Cursor cursor) { return cursor.part(read_compressed(cursor)); }
    [[nodiscard]] const Layout& layout(Table table) const { return tables_[static_cast<std::size_t>(table)]; }
    [[noreturn]] void fail_on(Token token) const;
    void read_tables(Cursor stream, Counts counts);

    Cursor root_;
    Cursor strings_;
    Cursor user_strings_;
    Cursor blobs_;
    Cursor guids_;
    std::string_view pdb_id_;
    std::array<Layout, table_count> tables_{};
};

}  // namespace testtrace
