// The heaps and tables of an assembly or a portable PDB: ECMA-335 II.24.
#pragma once

#include <array>
#include <ranges>

#include "image/schema.h"
#include "support/cursor.h"

namespace testtrace {

/// Rows from the first up to, but not including, the second.
using Rows = std::ranges::iota_view<Row, Row>;

/// In bytes, for a member, a type with those around it, and a source file. Compilers allow a member 1023.
inline constexpr std::size_t longest_name = 4096;

/// An unsigned integer in one, two or four bytes (II.23.2).
[[gnu::always_inline]] inline std::uint32_t read_compressed(Cursor& cursor) {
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
    [[gnu::always_inline]] void check(Token token) const {
        if (token.table() > Table::Unused || token.row() - 1 >= count(token.table())) {
            fail_on(token);
        }
    }

    /// A number, or the raw value of an index.
    [[nodiscard, gnu::always_inline]] std::uint32_t cell(Token token, std::size_t column) const {
        check(token);
        return layout(token.table()).cells(column)(token.row());
    }

    [[nodiscard, gnu::always_inline]] std::string_view string(Token token, std::size_t column) const {
        return strings_.at(cell(token, column)).c_string();
    }
    /// Quicker than comparing `string`, since the end of the text is not searched for.
    [[nodiscard]] bool string_is(Token token, std::size_t column, std::string_view text) const {
        const auto rest = strings_.at(cell(token, column)).rest();
        return rest.size() > text.size() && rest[text.size()] == 0 && rest.starts_with(text);
    }
    [[nodiscard]] Cursor blob(Token token, std::size_t column) const { return blob_at(cell(token, column)); }
    [[nodiscard, gnu::always_inline]] Cursor blob_at(std::uint32_t offset) const {
        return sized(blobs_.at(offset));
    }

    /// Sixteen bytes, or none.
    [[nodiscard]] std::string_view guid(Token token, std::size_t column) const;

    /// What a plain or coded index names. That may be no row, or one that does not exist.
    [[nodiscard, gnu::always_inline]] Token reference(Token token, std::size_t column) const {
        const auto value = cell(token, column);
        const auto& kind = layout(token.table()).columns[column];
        const auto tag = value & ((1U << kind.tag_bits) - 1);
        if (tag >= kind.targets.size() || value >> kind.tag_bits > Token::last_row) {
            fail_on(token);
        }
        return {kind.targets[tag], value >> kind.tag_bits};
    }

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
    struct Cells {
        const char* first;
        std::size_t row_size;
        bool is_wide;

        [[gnu::always_inline]] std::uint32_t operator()(Row row) const {
            std::uint32_t wide = 0;
            std::uint16_t narrow = 0;
            const char* at = first + (row - 1) * row_size;
            is_wide ? std::memcpy(&wide, at, sizeof wide) : std::memcpy(&narrow, at, sizeof narrow);
            return wide | narrow;
        }
    };
    struct Layout {
        const Column* columns = nullptr;
        const char* data = nullptr;
        Row rows = 0;
        std::uint8_t row_size = 0;
        std::array<std::uint8_t, most_columns + 1> offsets{};

        /// A function from a row, which must exist, to its cell in `column`.
        [[nodiscard, gnu::always_inline]] Cells cells(std::size_t column) const {
            return {data + offsets[column], row_size, offsets[column + 1] - offsets[column] == 4};
        }
    };
    using Counts = std::array<Row, table_count>;

    [[gnu::always_inline]] static Cursor sized(Cursor cursor) { return cursor.part(read_compressed(cursor)); }
    [[nodiscard]] const Layout& layout(Table table) const { return tables_[static_cast<std::size_t>(table)]; }
    [[noreturn, gnu::cold]] void fail_on(Token token) const;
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
