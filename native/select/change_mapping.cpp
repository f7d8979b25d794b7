// A source file is matched to an assembly by the checksum in its PDB, not by its path. That holds for a build
// from another checkout or with mapped paths, and it proves that the build is of this very text.
#include "select/change_mapping.h"

#include "build/output.h"
#include "diff/edited_methods.h"
#include "image/checksum.h"
#include "projects/mentions.h"
#include "support/file_bytes.h"
#include "support/text.h"

namespace testtrace {
namespace {

/// Files that the SDK does not look at. Any other may steer a compiler, a generator or a runner.
bool is_document(std::string_view path) {
    const auto name = file_name(path);
    return path.starts_with(".github/") ||
           matches_any({"*.md", "*.rst", "*.adoc", "*.txt", "*.csv", "*.png", "*.jpg", "*.gif", "*.svg",
                        "*.verified.*", "*.approved.*", "LICENSE", "NOTICE", ".gitignore"},
                       name);
}

/// An assembly with the index of its source files.
class Symbols {
public:
    struct Document {
        Row row;
        std::string path;  ///< With forward slashes, and one at the start.
    };

    explicit Symbols(std::unique_ptr<Assembly> image)
        : image_(std::move(image)), pdb_(image_ ? Pdb::open(*image_) : nullptr) {
        for (const Row row : pdb_ ? pdb_->documents() : Rows()) {
            auto path = "/" + pdb_->document_name(row);
            std::ranges::replace(path, '\\', '/');
            documents_.push_back({row, std::move(path)});
        }
    }

    [[nodiscard]] const Assembly& image() const { return *image_; }
    [[nodiscard]] const Pdb* pdb() const { return pdb_.get(); }

    /// The documents that are this text. Throws Error if one at its path is another text.
    [[nodiscard]] std::vector<Row> find(const LocatedChange& source, std::string_view checksum) const {
        std::vector<Row> rows;
        for (const auto& [row, path] : documents_) {
            if (lower_case(file_name(path)) != lower_case(file_name(source.name))) {
                continue;
            }
            if (pdb_->document_checksum(row) == checksum) {
                rows.push_back(row);
            } else if (path.ends_with("/" + source.name) &&
                       (contains(source.name, "/") || path == "/" + to_text(source.file))) {
                throw Error(image_->path() + " was built from another version of it; build again");
            }
        }
        return rows;
    }

private:
    std::unique_ptr<Assembly> image_;
    std::unique_ptr<Pdb> pdb_;
    std::vector<Document> documents_;
};

Symbols symbols_of(const Project& project) {
    return Symbols(exists(project.target) ? Assembly::open(project.target) : nullptr);
}

/// A source generator or a build task changes other code than its own.
bool takes_part_in_builds(const Assembly& assembly) {
    return std::ranges::any_of(all<AssemblyRef>(assembly.metadata()), [](AssemblyRef reference) {
        return is_one_of(reference.name(), {"Microsoft.CodeAnalysis", "Microsoft.Build.Framework"});
    });
}

class Mapper {
public:
    Mapper(const TestBuild& build, Path root) : build_(build), root_(std::move(root)) {
        for (auto& assembly : read_output(build.location).own) {
            own_.emplace_back(std::move(assembly.image));
        }
    }

    void add(const LocatedChange& change) {
        if (change.file.empty()) {
            throw Error("there is no such file, so it was deleted or moved");
        }
        if (matches_any({"*.cs", "*.fs", "*.vb"}, change.name) && add_source(change)) {
            return;
        }
        if (!is_unrelated(change)) {
            check_is_only_read(change);
        }
        known_.files.push_back(change.file);
    }

    KnownChanges result() && { return std::move(known_); }

private:
    /// False if it is not compiled into this build.
    bool add_source(const LocatedChange& change) {
        const auto source = read_file(change.file);
        const auto checksum = sha256(source);
        check_hidden_projects(change, checksum);
        bool is_compiled = false;
        for (const auto& symbols : own_) {
            if (symbols.pdb() == nullptr) {
                throw Error(symbols.image().path() + " has no portable PDB");
            }
            for (const Row document : symbols.find(change, checksum)) {
                add_methods(symbols, document, change, source);
                is_compiled = true;
            }
        }
        return is_compiled;
    }

    void add_methods(const Symbols& symbols, Row document, const LocatedChange& change,
                     std::string_view text) {
        const auto& assembly = symbols.image();
        if (!matches_wildcard("*.cs", change.name)) {
            throw Error("lines are mapped to methods for C# only");
        }
        if (takes_part_in_builds(assembly)) {
            throw Error(std::string(assembly.name()) + " may generate code for other projects");
        }
        // Tests and generators, such as that for OpenAPI, see comments only where the compiler keeps them.
        const auto path = to_path(assembly.path());
        const auto bodies = edited_bodies(text, change.change, exists(Path(path).replace_extension(".xml")));
        for (const Row row : edited_methods(assembly, *symbols.pdb(), document, bodies)) {
            known_.methods.push_back({path, row});
        }
    }

    /// A project that is needed but absent from the output is a generator or a tool.
    void check_hidden_projects(const LocatedChange& change, std::string_view checksum) const {
        for (const auto& project : build_.needed) {
            const auto is_its_output = [&](const Symbols& one) {
                return one.image().name() == to_text(project.target.stem());
            };
            if (std::ranges::any_of(own_, is_its_output)) {
                continue;
            }
            if (const auto symbols = symbols_of(project);
                symbols.pdb() == nullptr || !symbols.find(change, checksum).empty()) {
                throw Error("it may be part of " + to_text(project.file.filename()) +
                            ", which the build uses");
            }
        }
    }

    /// Whether it is the file or a source of a project that these tests do not need.
    bool is_unrelated(const LocatedChange& change) {
        const auto is_its_file = [&](const Project& project) {
            return equivalent(project.file, change.file);
        };
        if (std::ranges::any_of(build_.unrelated, is_its_file)) {
            return true;
        }
        if (!matches_any({"*.cs", "*.fs", "*.vb"}, change.name)) {
            return false;
        }
        if (unrelated_.empty()) {
            std::ranges::transform(build_.unrelated, std::back_inserter(unrelated_), symbols_of);
        }
        const auto checksum = sha256(read_file(change.file));
        if (std::ranges::all_of(unrelated_,
                                [&](const Symbols& one) { return one.find(change, checksum).empty(); })) {
            throw Error("no assembly was built from this version of it");
        }
        check_is_not_mentioned(change);
        return true;
    }

    void check_is_only_read(const LocatedChange& change) {
        if (!is_document(change.name)) {
            throw Error("it may affect the build or the runner");
        }
        check_is_not_mentioned(change);
        const auto resource_name = "*" + std::string(file_name(change.name));
        for (const auto& symbols : own_) {
            for (const auto resource : all<ManifestResource>(symbols.image().metadata())) {
                if (matches_wildcard(resource_name, resource.name())) {
                    throw Error("it may be embedded in " + std::string(symbols.image().name()));
                }
            }
        }
    }

    void check_is_not_mentioned(const LocatedChange& change) {
        if (!mentions_) {
            mentions_.emplace(root_);
        }
        if (const auto origin = mentions_->find(change.file); !origin.empty()) {
            throw Error(origin + " may make it a part of the build");
        }
    }

    const TestBuild& build_;
    Path root_;
    std::vector<Symbols> own_;
    std::vector<Symbols> unrelated_;
    std::optional<BuildMentions> mentions_;
    KnownChanges known_;
};

}  // namespace

KnownChanges map_changes(const TestBuild& build, std::span<const LocatedChange> changes, const Path& root) {
    Mapper mapper(build, root);
    for (const auto& change : changes) {
        try {
            mapper.add(change);
        } catch (const Error& error) {
            throw Error(change.name, error.what());
        }
    }
    return std::move(mapper).result();
}

}  // namespace testtrace
