// What differs between two builds, in the terms of the reach graph.
#pragma once

#include <functional>

#include "baseline/baseline.h"
#include "baseline/difference.h"
#include "build/repository.h"
#include "reach/file_mentions.h"
#include "reach/graph.h"
#include "select/narrowing.h"
#include "select/select.h"

namespace testtrace {

/// Collects changes. A test is affected if one of the facts collected here holds for it.
class ChangeSet {
public:
    using EarlierFingerprint = std::function<Fingerprint(Hash file)>;

    /// What users are told of the changes goes into `report`.
    ChangeSet(Program& program, Selection& report, CommonWork common)
        : program_(program), report_(report), common_(std::move(common)) {}

    const Narrowing& narrow_by(Narrowing narrowing) { return narrowing_.emplace(std::move(narrowing)); }

    /// Throws Error if an assembly can no longer be read.
    void compare_outputs(const std::vector<OutputFile>& before,
                         const EarlierFingerprint& fingerprint_of_earlier);

    void compare_repositories(const BuildLocation& build,
                              const std::optional<std::vector<HashedFile>>& before,
                              const std::optional<Repository>& now);

    void compare_inputs(const BuildLocation& build, const std::vector<HashedFile>& before,
                        const std::vector<HashedFile>& now);

    void add_known(const BuildLocation& build, const KnownChanges& changes);

    struct Changed {
        Node fact;
        std::string reason;
        Bits spared;  ///< The tests that a recording shows it not to affect.
        /// For a method with code, its place among the changes of the report.
        std::optional<std::size_t> listed;
    };

    /// Packages get their units only as the graph grows, so call this afterwards.
    std::vector<Changed> facts();

    [[nodiscard]] bool reaches_code() const { return !facts_.empty() || !packages_.empty(); }
    [[nodiscard]] const FileMentions& mentions() const { return mentions_; }

    /// The declared inputs that changed, each with the reason to give.
    [[nodiscard]] const std::vector<std::pair<DeclaredInput, std::string>>& inputs() const { return inputs_; }

private:
    void add_assembly(Unit& unit, const AssemblyDifference& difference);
    /// For those that read an assembly's code as data.
    void add_code(Unit& unit);
    void add_output_file(const OutputFile& file, bool is_listed);
    void add_repository_file(std::string_view path, Audience audience, bool is_listed);
    void add_data(bool in_output, std::string_view path, bool is_listed);
    [[nodiscard]] bool may_be_named_by_data(std::string_view document);
    void add_method(MethodId method, Change::Kind kind, Row earlier);
    void add(Power power, std::string reason, Bits spared = {});
    void run_everything(Code code, std::string message);

    Program& program_;
    Selection& report_;
    CommonWork common_;
    std::vector<Changed> facts_;
    std::vector<std::pair<std::string, Fact>> packages_;
    std::optional<Narrowing> narrowing_;
    FileMentions mentions_;
    std::size_t documents_ = 0;
    std::vector<std::pair<DeclaredInput, std::string>> inputs_;
};

}  // namespace testtrace
