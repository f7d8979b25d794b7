// Where methods are in their source files: the Portable PDB specification.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "image/assembly.h"

namespace testtrace {

/// Lines and columns count from 1, and columns in UTF-16 code units.
struct SourcePosition {
    std::uint32_t line = 0;
    std::uint32_t column = 0;

    auto operator<=>(const SourcePosition&) const = default;
};

/// The source text from which the IL at `offset` was compiled.
struct SequencePoint {
    std::uint32_t offset = 0;
    Row document = 0;
    SourcePosition start;
    SourcePosition end;
};

/// A portable PDB. Every accessor throws Error where the data is malformed.
class Pdb {
public:
    /// The PDB inside the assembly, or else beside it. Null if there is none in the portable format, or if
    /// it belongs to another compilation.
    static std::unique_ptr<Pdb> open(const Assembly& assembly);

    Pdb(std::string name, std::string bytes);
    Pdb(const Pdb&) = delete;
    Pdb& operator=(const Pdb&) = delete;
    ~Pdb() = default;

    [[nodiscard]] const Metadata& metadata() const { return metadata_; }
    [[nodiscard]] Rows documents() const { return metadata_.rows(Table::Document); }

    /// The path that the compiler was given, after any path map.
    [[nodiscard]] std::string document_name(Row document) const;
    /// The digest of the file's bytes, which is SHA-256 unless the project asks for SHA-1.
    [[nodiscard]] std::string_view document_checksum(Row document) const;

    /// In order of offset, without the hidden ones.
    [[nodiscard]] std::vector<SequencePoint> sequence_points(Row method) const;

    /// The body of an `async` or iterator method is compiled into the `MoveNext` of a state machine. These
    /// lead from either to the other, and give 0 for any other method.
    [[nodiscard]] Row kickoff_of(Row move_next) const;
    [[nodiscard]] Row move_next_of(Row kickoff) const;

private:
    std::string name_;
    std::string bytes_;
    Source source_;
    Metadata metadata_;
};

}  // namespace testtrace
