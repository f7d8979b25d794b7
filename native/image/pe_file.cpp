#include "image/pe_file.h"

namespace testtrace {

PeFile::PeFile(const Source& source) : file_(source, source.bytes) {
    if (!source.bytes.starts_with("MZ")) {
        file_.fail("not a PE file");
    }
    auto header = file_.at(file_.at(0x3C).u32());  // II.25.2.1
    if (header.u32() != 0x4550) {
        header.fail("the PE signature is missing");
    }
    const auto section_count = header.skip(2).u16();  // II.25.2.2
    const auto optional_size = header.skip(12).u16();
    auto optional = header.skip(2).part(optional_size);  // II.25.2.3

    constexpr std::uint16_t pe32_plus = 0x20B;
    optional.skip(optional.u16() == pe32_plus ? 106 : 90);
    const auto directory_count = optional.u32();
    const auto directory = [&](std::size_t index) -> Directory {
        if (index >= directory_count) {
            return {};
        }
        auto entry = optional.at(index * 8);
        return {entry.u32(), entry.u32()};
    };
    debug_ = directory(6);
    cli_header_ = directory(14);

    // Each address is looked for in turn. The PE specification gives this as the limit of the Windows loader.
    constexpr int most_sections = 96;
    if (section_count > most_sections && is_managed()) {
        header.fail("there are too many sections");
    }
    for (int index = 0; index < section_count; ++index) {
        auto section = header.part(40);  // II.25.3
        const auto address = section.skip(12).u32();
        const auto size = section.u32();
        sections_.push_back({address, file_.at(section.u32()).part(size)});
    }
}

Cursor PeFile::at(std::uint32_t address) const {
    for (const auto& section : sections_) {
        if (address >= section.address && address - section.address < section.data.rest().size()) {
            return section.data.at(address - section.address);
        }
    }
    file_.fail("address " + std::to_string(address) + " is in no section");
}

Cursor PeFile::cli_directory(std::size_t offset) const {
    auto entry = at(cli_header_.address).at(offset);  // II.25.3.3
    const auto address = entry.u32();
    const auto size = entry.u32();
    return size == 0 ? entry.part(0) : at(address).part(size);
}

Cursor PeFile::metadata() const {
    return cli_directory(8);
}

Cursor PeFile::resources() const {
    return cli_directory(24);
}

std::uint32_t PeFile::entry_point() const {
    constexpr std::uint32_t native_entry_point = 0x10;
    auto header = at(cli_header_.address).at(16);
    return (header.u32() & native_entry_point) != 0 ? 0 : header.u32();
}

bool PeFile::is_ready_to_run() const {
    return at(cli_header_.address).at(64).u32() != 0;  // ManagedNativeHeader
}

bool PeFile::is_mixed_mode() const {
    // ReadyToRun images clear the first flag and set the second, and keep all of their IL.
    constexpr std::uint32_t il_only = 0x1;
    constexpr std::uint32_t il_library = 0x4;
    return (at(cli_header_.address).at(16).u32() & (il_only | il_library)) == 0;
}

std::vector<DebugEntry> PeFile::debug_entries() const {
    std::vector<DebugEntry> entries;
    if (debug_.size == 0) {
        return entries;
    }
    for (auto directory = at(debug_.address).part(debug_.size); !directory.done();) {
        auto entry = directory.part(28);
        const auto type = entry.skip(12).u32();
        const auto size = entry.u32();
        entries.push_back({type, file_.at(entry.skip(4).u32()).part(size)});
    }
    return entries;
}

std::string_view PeFile::pdb_path() const {
    for (auto entry : debug_entries()) {
        if (entry.type == DebugEntry::CodeView && entry.data.rest().starts_with("RSDS")) {
            return entry.data.skip(24).c_string();
        }
    }
    return {};
}

}  // namespace testtrace
