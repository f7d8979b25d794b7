#include "select/change_set.h"

#include "fingerprint/generated_names.h"
#include "link/dispatch.h"
#include "reach/api_rules.h"
#include "reach/labels.h"
#include "support/file_bytes.h"
#include "support/parallel.h"
#include "support/text.h"

namespace testtrace {
namespace {

bool differs(const HashedFile* before, const HashedFile* now) {
    return before == nullptr || now == nullptr || before->hash != now->hash || now->hash == unknown_content;
}

/// A package of such a name takes the place of a part of the shared framework,
/// whose other parts then call it.
bool replaces_base_library(std::string_view name) {
    return matches_any(
        {"System.Private.*", "System.Buffers", "System.Collections*", "System.Diagnostics.DiagnosticSource",
         "System.Formats.*", "System.IO.Pipelines", "System.Memory", "System.Net.*",
         "System.Numerics.Vectors", "System.Reflection.Metadata", "System.Runtime*",
         "System.Security.Cryptography*", "System.Text.*", "System.Threading*"},
        name);
}

std::string changed(std::string_view what) {
    return std::string(what).append(" changed");
}

}  // namespace

void ChangeSet::compare_outputs(const std::vector<OutputFile>& before,
                                const EarlierFingerprint& fingerprint_of_earlier) {
    struct Rebuilt {
        Unit* unit;
        std::optional<Hash> earlier;
        const AssemblyDifference* difference = nullptr;
    };
    std::vector<Rebuilt> rebuilt;
    auto& assemblies = report_.assembly_changes;
    auto unit = program_.own().begin();
    pair_by_path(before, program_.output().files, [&](const OutputFile* old, const OutputFile* now) {
        const bool was_own = old != nullptr && old->role == Role::Own;
        if (now != nullptr && now->role == Role::Own) {
            if (differs(old, now)) {
                rebuilt.push_back({*unit, was_own ? std::optional(old->hash) : std::nullopt});
            } else {
                ++assemblies.unchanged;
            }
            ++unit;
        } else if (differs(old, now)) {
            if (was_own && now != nullptr && now->role == Role::Data) {
                throw Error(now->path, "it is no longer a readable assembly");
            }
            add_output_file(now != nullptr ? *now : *old, old == nullptr || now == nullptr);
        }
    });
    parallel_for(rebuilt.size(), [&](std::size_t index) {
        auto& one = rebuilt[index];
        one.difference = &common_.differences->get({one.earlier.value_or(0), one.unit->own->hash}, [&] {
            return compare(one.earlier ? fingerprint_of_earlier(*one.earlier) : Fingerprint(),
                           fingerprint_of(*one.unit->image));
        });
    });
    for (const auto& one : rebuilt) {
        add_assembly(*one.unit, *one.difference);
        if (one.difference->matters()) {
            (one.earlier ? assemblies.changed : assemblies.added).push_back(one.unit->name);
        } else {
            ++assemblies.unchanged;
        }
    }
}

void ChangeSet::add_assembly(Unit& unit, const AssemblyDifference& difference) {
    for (const Row row : difference.changed_methods) {
        add_method({&unit, row}, Change::Kind::Changed, difference.earlier_rows[row]);
    }
    for (const Row row : difference.added_methods) {
        const MethodId method{&unit, row};
        add_method(method, Change::Kind::Added, 0);
        if (may_hide_slot(program_, method)) {
            facts_.push_back({{Fact::Touches, owner_of(method).row, &unit}, name_of(method) + " was added"});
        }
    }
    for (const auto& name : difference.removed_methods) {
        report_.changes.push_back({Change::Kind::Removed, unit.name, name});
    }
    std::set<Row> listed;
    const auto add_types = [&](const std::vector<Row>& rows, Fact fact) {
        for (const Row row : rows) {
            auto name = unit.image->full_name({Table::TypeDef, row});
            facts_.push_back({{fact, row, &unit}, changed(name)});
            if (listed.insert(row).second && !is_hidden(unit.image->type(row).name())) {
                report_.changes.push_back({Change::Kind::Type, unit.name, std::move(name)});
            }
        }
    };
    add_types(difference.reshaped_types, Fact::Touches);
    add_types(difference.redescribed_types, Fact::ReadsMetadata);
    add_types(difference.relisted_types, Fact::ReadsMethods);

    const auto add_whole = [&](bool has_changed, Fact fact, std::string_view what) {
        if (has_changed) {
            facts_.push_back({{fact, 0, &unit}, changed(std::string(what) + unit.name)});
        }
    };
    add_whole(difference.shape, Fact::Loads, "");
    add_whole(difference.attributes, Fact::ReadsAssemblyAttributes, "the attributes of ");
    add_whole(difference.references || difference.reordered || !difference.removed_types.empty(), Fact::Scans,
              "the contents of ");
    add_whole(difference.resources, Fact::ReadsResources, "the resources of ");
    if (difference.matters()) {
        add_code(unit);
    }
    if (difference.shape || difference.attributes || difference.resources) {
        report_.changes.push_back({Change::Kind::Assembly, unit.name, unit.name});
    }
    if (difference.matters() && !unit.own->is_top_level()) {
        add(Power::Files, changed(unit.own->path));
    }
    if (difference.version) {
        add(Power::Versions, changed("the version of " + unit.name));
    }
    if (difference.stamps) {
        add(Power::Stamps, changed("the version stamp of " + unit.name));
    }
}

void ChangeSet::add_code(Unit& unit) {
    facts_.push_back({{Fact::ReadsCode, 0, &unit}, changed(unit.name)});
    facts_.push_back(
        {{Fact::OpensFile, 0, &unit},
         changed(unit.name),
         narrowing_ ? narrowing_->readers_of(true, unit.own->path, false).spared_behind_library : Bits()});
}

void ChangeSet::add_method(MethodId method, Change::Kind kind, Row earlier) {
    auto name = name_of(method);
    facts_.push_back({{Fact::Runs, method.row, method.unit},
                      kind == Change::Kind::Added ? name + " was added" : changed(name),
                      narrowing_ ? narrowing_->spared_by_method(method.unit->own->path, earlier) : Bits(),
                      method.get().has_il() ? std::optional(report_.changes.size()) : std::nullopt});
    report_.changes.push_back({kind, method.unit->name, std::move(name)});
}

void ChangeSet::add_output_file(const OutputFile& file, bool is_listed) {
    const std::string name(assembly_name_of(file.path));
    const bool is_code = file.role == Role::Package || file.role == Role::Own;
    report_.changes.push_back(
        {is_code ? Change::Kind::Package : Change::Kind::File, is_code ? name : "", file.path});
    if (is_code && !folder_of(file.path).empty()) {
        add(Power::Files, changed(file.path));
    }
    switch (file.role) {
    case Role::Runner:
        return run_everything(Code::RunnerChanged, changed(file.path));
    case Role::Own:
        report_.assembly_changes.removed.push_back(name);
        [[fallthrough]];
    case Role::Package:
        if (replaces_base_library(name)) {
            return run_everything(Code::RuntimeChanged,
                                  changed(file.path) + ", which the runtime itself may use");
        }
        packages_.emplace_back(name, Fact::DependsOn);
        return add(Power::LoadsApplication, changed(file.path));
    case Role::Satellite:
        packages_.emplace_back(name, Fact::ReadsResources);
        packages_.emplace_back(name, Fact::DependsOn);
        return;
    case Role::Native:
        return add(Power::Native, changed(file.path));
    default:
        return add_data(true, file.path, is_listed);
    }
}

void ChangeSet::add_data(bool in_output, std::string_view path, bool is_listed) {
    if (!narrowing_) {
        return add(Power::Files, changed(path));
    }
    auto [spared, spared_behind_library] = narrowing_->readers_of(in_output, path, is_listed);
    add(Power::Files, changed(path), std::move(spared));
    add(Power::LibraryFiles, changed(path), std::move(spared_behind_library));
    add(Power::NativeFiles, changed(path));
}

void ChangeSet::compare_repositories(const BuildLocation& build,
                                     const std::optional<std::vector<HashedFile>>& before,
                                     const std::optional<Repository>& now) {
    if (before.has_value() != now.has_value()) {
        add(Power::Files, "the files around the build cannot be compared with the baseline's");
        return add(Power::NamesChangedFile, facts_.back().reason);
    }
    if (!now) {
        return;
    }
    std::optional<Audiences> audiences;
    pair_by_path(*before, now->files, [&](const HashedFile* old, const HashedFile* current) {
        if (differs(old, current)) {
            if (!audiences) {
                audiences.emplace(build, *now, program_.output().project_names);
            }
            const auto& path = (current != nullptr ? current : old)->path;
            add_repository_file(path, audiences->of(path), old == nullptr || current == nullptr);
        }
    });
}

void ChangeSet::add_repository_file(std::string_view path, Audience audience, bool is_listed) {
    switch (audience) {
    case Audience::OtherPrograms:
        add(Power::OtherPrograms, changed(path));
        [[fallthrough]];
    case Audience::Compiler:
        mentions_.add_source(path);
        return add(Power::NamesChangedSource, changed(path));
    case Audience::ThoseWhoAsk:
        mentions_.add_document(path);
        if (may_be_named_by_data(path)) {
            add_data(false, path, is_listed);
        }
        add(Power::NamesChangedFile, changed(path));
        add(Power::OtherPrograms, changed(path));
        break;
    case Audience::FileReaders:
        add_data(false, path, is_listed);
        break;
    case Audience::Runner:
        run_everything(Code::RunnerChanged, changed(path));
        break;
    }
    report_.changes.push_back({Change::Kind::File, "", std::string(path)});
}

bool ChangeSet::may_be_named_by_data(std::string_view document) {
    // Each search reads all the data again.
    constexpr std::size_t most_searches = 32;
    const auto& output = program_.output();
    return ++documents_ > most_searches || std::ranges::any_of(output.files, [&](const OutputFile& file) {
        return file.role == Role::Data &&
               contains(read_file(output.folder / to_path(file.path)), file_name(document));
    });
}

void ChangeSet::compare_inputs(const BuildLocation& build, const std::vector<HashedFile>& before,
                               const std::vector<HashedFile>& now) {
    const auto note = [&](DeclaredInput input, const std::string& path) {
        inputs_.emplace_back(std::move(input), changed("the declared input " + path));
        report_.changes.push_back({Change::Kind::File, "", path});
    };
    std::unordered_map<std::string_view, const HashedFile*> earlier;
    for (const auto& file : before) {
        earlier.emplace(file.path, &file);
    }
    auto dropped = earlier;
    for (std::size_t index = 0; index < now.size(); ++index) {
        if (differs(earlier[now[index].path], &now[index])) {
            note(build.inputs[index], now[index].path);
        }
        dropped.erase(now[index].path);
    }
    // A wildcard no longer finds a file that was deleted, and nothing says which tests it was for.
    for (const auto& file : before) {
        if (dropped.contains(file.path)) {
            note({}, file.path);
        }
    }
}

void ChangeSet::add_known(const BuildLocation& build, const KnownChanges& changes) {
    for (const auto& [assembly, row] : changes.methods) {
        for (auto* unit : program_.own()) {
            if (file_name(unit->own->path) == to_text(assembly.filename()) &&
                equivalent(assembly, to_path(unit->image->path()))) {
                add_method({unit, row}, Change::Kind::Changed, row);
                add_code(*unit);
            }
        }
    }
    if (changes.files.empty()) {
        return;
    }
    const auto repository = common_.repositories->read(build).value_or(Repository{build.output});
    const Audiences audiences(build, repository, program_.output().project_names);
    for (const auto& file : changes.files) {
        const auto path = to_text(proximate(file, repository.root));
        const auto audience = audiences.of(path);
        add_repository_file(path, audience == Audience::Compiler ? Audience::FileReaders : audience, true);
        for (const auto& input : build.inputs) {
            if (!to_text(proximate(file, input.path)).starts_with("..")) {
                inputs_.emplace_back(input, changed("the declared input " + path));
            }
        }
    }
}

void ChangeSet::add(Power power, std::string reason, Bits spared) {
    facts_.push_back({{Fact::Has, static_cast<std::uint32_t>(power)}, std::move(reason), std::move(spared)});
}

void ChangeSet::run_everything(Code code, std::string message) {
    if (!report_.run_everything) {
        report_.run_everything = {code, std::move(message)};
    }
}

std::vector<ChangeSet::Changed> ChangeSet::facts() {
    auto all = facts_;
    for (const auto& [name, fact] : packages_) {
        for (auto* unit : program_.known_units(name)) {
            all.push_back(
                {{fact, 0, unit}, changed(fact == Fact::DependsOn ? name : "the resources of " + name)});
        }
        // A package can take the place of a part of ASP.NET Core, whose other parts cannot be read.
        if (fact == Fact::DependsOn &&
            matches_any({"Microsoft.Extensions.*", "Microsoft.AspNetCore.*"}, name)) {
            for (auto& unit : program_.units()) {
                if (!unit.in_output && !is_base_library(unit.name)) {
                    all.push_back({{fact, 0, &unit}, changed(name)});
                }
            }
        }
    }
    return all;
}

}  // namespace testtrace
