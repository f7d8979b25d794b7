// What a baseline stores: a section for each build, and once each the assemblies and file lists that
// sections share. record_file.h describes the envelope.
#pragma once

#include <optional>
#include <unordered_map>

#include "baseline/record_file.h"
#include "baseline/recording.h"
#include "build/output.h"
#include "fingerprint/fingerprint.h"

namespace testtrace {

/// Which build a section describes.
struct SectionName {
    std::string project;  ///< Relative to the repository. Empty for a bare folder.
    std::string assembly;
    std::string framework;
    std::string configuration;
};

Hash id_of(const SectionName& name);

struct Section {
    SectionName name;
    std::vector<OutputFile> files;  ///< The hash of an own assembly leads to its fingerprint.
    std::optional<std::vector<HashedFile>> repository;
    std::vector<HashedFile> inputs;

    /// A hash for each test, of its name, its attributes and the list of what runs around it. Sorted.
    std::vector<Hash> tests;

    std::optional<Recording> recording;
};

class Baseline {
public:
    /// Throws ForeignBaseline or Error, with a reason that does not name the file.
    explicit Baseline(const Path& path);

    /// Throws ForeignBaseline if there is no section for that build.
    [[nodiscard]] Section section_for(const SectionName& name) const;

    [[nodiscard]] bool has_section_for(const SectionName& name) const;

    [[nodiscard]] std::vector<Section> sections() const;

    /// The fingerprint of the own assembly whose file had this hash.
    [[nodiscard]] Fingerprint fingerprint(Hash file) const;

private:
    friend class BaselineWriter;

    [[nodiscard]] const Record& record(Hash id) const;
    [[nodiscard]] Section read_section(const Record& stored) const;
    [[nodiscard]] const Record& closest_section(const SectionName& name) const;

    std::string file_;
    std::vector<Record> records_;
    std::unordered_map<Hash, const Record*> by_id_;
};

/// Collects sections, and then writes them in one step.
class BaselineWriter {
public:
    /// Takes over the fingerprints of a sound baseline at `path`, for sections that are yet to be added.
    void reuse(const Path& path);

    /// Fingerprints those of `own` that it does not hold yet.
    void add(const Section& section, std::span<const OwnAssembly> own);

    /// Adds a section whose fingerprints `source` holds.
    void add(const Section& section, const Baseline& source);

    void replace(const Path& path) const;

    /// Keeps the other sections of a sound baseline at `path`, and unless `overwrite` all of them. Safe
    /// beside other writers.
    void merge_into(const Path& path, bool overwrite) const;

private:
    void add_section(const Section& section);
    [[nodiscard]] std::vector<Record> records() const;

    std::unordered_map<Hash, std::string> lines_;
};

}  // namespace testtrace
