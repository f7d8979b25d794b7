// The envelope of an assembly: ECMA-335 II.25, and the PE/COFF specification for the debug directory.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "support/cursor.h"

namespace testtrace {

struct DebugEntry {
    enum Type : std::uint8_t { CodeView = 2, EmbeddedPdb = 17 };

    std::uint32_t type;
    Cursor data;
};

class PeFile {
public:
    /// Throws Error unless `source` starts with sound PE headers. `source` must outlive this object.
    explicit PeFile(const Source& source);

    /// False for a native library, of which nothing more may be asked.
    [[nodiscard]] bool is_managed() const { return cli_header_.address != 0; }

    [[nodiscard]] Cursor metadata() const;
    [[nodiscard]] Cursor resources() const;

    /// The token of the entry point, or 0.
    [[nodiscard]] std::uint32_t entry_point() const;

    /// Whether some of the code is machine code with no IL behind it, as in C++/CLI.
    [[nodiscard]] bool is_mixed_mode() const;

    /// Whether it also holds machine code that was compiled ahead of time from its IL.
    [[nodiscard]] bool is_ready_to_run() const;

    /// From a relative virtual address to the end of its section.
    [[nodiscard]] Cursor at(std::uint32_t address) const;

    [[nodiscard]] std::vector<DebugEntry> debug_entries() const;

    /// Where the compiler wrote the PDB, or nothing.
    [[nodiscard]] std::string_view pdb_path() const;

private:
    struct Directory {
        std::uint32_t address = 0;
        std::uint32_t size = 0;
    };
    struct Section {
        std::uint32_t address;
        Cursor data;
    };

    [[nodiscard]] Cursor cli_directory(std::size_t offset) const;

    Cursor file_;
    std::vector<Section> sections_;
    Directory cli_header_;
    Directory debug_;
};

}  // namespace testtrace
