#include <unordered_set>

#include "build/runner_files.h"
#include "fingerprint/generated_names.h"
#include "reach/rules.h"

namespace testtrace {
namespace {

/// A power brings others with it, at times only together with a second one.
struct Implication {
    Power given;
    Power implied;
    std::optional<Power> together_with;
};

constexpr auto implications = std::to_array<Implication>({
    {Power::Attributes, Power::Inspects},
    {Power::Fields, Power::Inspects},
    {Power::Properties, Power::Inspects},
    {Power::Methods, Power::Inspects},
    {Power::Constructors, Power::Inspects},
    {Power::NamedMethods, Power::Inspects},
    {Power::Stack, Power::NamedMethods, Power::Inspects},
    {Power::Proxies, Power::Inspects},
    {Power::ListsTypes, Power::Inspects},
    {Power::RunsProperties, Power::Properties},
    {Power::RunsMethods, Power::Methods},
    {Power::RunsConstructors, Power::Constructors},
    {Power::Invokes, Power::RunsProperties, Power::Properties},
    {Power::Invokes, Power::RunsMethods, Power::Methods},
    {Power::Invokes, Power::RunsConstructors, Power::Constructors},
    {Power::Loads, Power::LoadsApplication},
    {Power::Native, Power::Files},
    {Power::FileHandles, Power::Files, Power::RunsProperties},
    {Power::Processes, Power::OtherPrograms},
    {Power::Processes, Power::Files},
    {Power::Processes, Power::Native},
    {Power::Processes, Power::Loads},
    {Power::Processes, Power::ReadsCode},
    {Power::ListsFolders, Power::NamesChangedFile},
    {Power::LocatesCode, Power::ReadsCodeFile, Power::Files},
    {Power::Stamps, Power::Versions},
});

}  // namespace

void Rules::grant_from_library(Powers granted) {
    grant(granted.has(Power::Files) ? granted | Power::LibraryFiles : granted);
}

void Rules::grant(Powers granted) {
    for (std::size_t index = 0; index < power_count && granted != powers::none; ++index) {
        if (const auto power = static_cast<Power>(index); granted.has(power)) {
            graph_.link(has(power));
        }
    }
}

void Rules::on_power(Power power) {
    for (const auto& rule : implications) {
        if (rule.given == power) {
            graph_.link(has(rule.implied), rule.together_with ? has(*rule.together_with) : 0);
        }
    }
    for (auto* unit : program_.own()) {
        if (power == Power::Loads || (power == Power::LoadsApplication && !is_of_tests(*unit))) {
            link(Fact::HoldsAssembly, *unit);
        } else if (power == Power::Processes) {
            run_entry_point(*unit, 0);
        }
    }
    if (power == Power::Native) {
        graph_.link(has(Power::NativeFiles), has(Power::Files));
    }
    // A name may be that of a package which no code refers to.
    if (power == Power::Loads) {
        for (const auto& file : program_.output().files) {
            if (file.role == Role::Package) {
                link(Fact::UsesLibrary,
                     program_.unit_named(assembly_name_of(file.path), *program_.own().front()),
                     has(Power::RunsConstructors));
            }
        }
    }
}

void Rules::run_entry_point(Unit& unit, NodeId condition) {
    if (const Token entry(unit.image->pe().entry_point()); entry.is(Table::MethodDef)) {
        link(Fact::Runs, MethodId{&unit, entry.row()}, condition);
    }
}

void Rules::on_load(Unit& unit) {
    // The first type is <Module>, whose initializer runs before anything else in the assembly.
    const TypeId module{&unit, 1};
    link(Fact::Touches, module);
    initialize(module);
    link(Fact::HoldsAssembly, unit, has(Power::Assemblies));
    link(Fact::ReadsResources, unit, has(Power::Resources));
    link(Fact::ReadsAssemblyAttributes, unit, has(Power::Attributes));
}

void Rules::on_held_assembly(Unit& unit) {
    link(Fact::Loads, unit);
    link(Fact::Scans, unit, has(Power::ListsTypes));
    link(Fact::ReadsCode, unit, has(Power::ReadsCode));
    link(Fact::OpensFile, unit, has(Power::ReadsCodeFile));
}

void Rules::on_scan(Unit& unit) {
    for (const auto row : all<TypeDef>(unit.image->metadata())) {
        const TypeId type{&unit, row.row()};
        if (is_hidden(row.name())) {
            link(Fact::ReadsMethods, type, has(Power::Unfiltered));
            continue;
        }
        // A test class is of no interest to a host, unless it is something else as well.
        const bool is_plain_test = is_of_tests(unit, type.token()) &&
                                   std::ranges::all_of(program_.interfaces(type), [&](const auto& one) {
                                       const auto& home = program_.type(*one.first, one.second).unit->name;
                                       return is_runner_assembly(home) || is_base_library(home);
                                   });
        link(Fact::Exposes, type, is_plain_test ? has(Power::Unfiltered) : 0);
    }
    run_entry_point(unit, has(Power::RunsMethods));
}

void Rules::on_dependency(Unit& unit) {
    if (unit.image == nullptr || is_runner_assembly(unit.name)) {
        return;
    }
    for (const auto reference : all<AssemblyRef>(unit.image->metadata())) {
        auto& other = program_.referenced_unit(unit, reference.token());
        if (other.own == nullptr) {
            link(Fact::DependsOn, other);
        } else {
            // The package was built on a project of this solution, and may call anything in it.
            link(Fact::HoldsAssembly, other);
            link(Fact::UsesLibrary, unit);
            grant(Power::ListsTypes | Power::RunsMethods | Power::RunsConstructors | Power::Fields);
        }
    }
}

void Rules::on_library(Unit& unit) {
    link(Fact::DependsOn, unit);
    if (is_runner_assembly(unit.name)) {
        return;
    }
    if (unit.image == nullptr || unit.varies_by_platform || unit.image->pe().is_mixed_mode()) {
        return grant_from_library(powers::unknown);
    }
    const auto& metadata = unit.image->metadata();
    Powers shown = metadata.count(Table::ImplMap) > 0 ? Powers(Power::Native) : powers::none;
    std::unordered_set<Unit*> libraries;
    for (const auto member : all<MemberRef>(metadata)) {
        auto* home = program_.type(unit, member.parent()).unit;
        if (home == nullptr || home == &unit || home->own != nullptr) {
            continue;
        }
        if (const auto granted = api_.find(unit, member.parent(), *home, member.name(), member.signature())) {
            shown = shown | *granted;
        } else if (libraries.insert(home).second) {
            link(Fact::UsesLibrary, *home);
        }
    }
    grant_from_library(shown.without(powers::own_only));
    if (shown.has(Power::ListsFolders) && mentions_.knows_documents(*unit.image)) {
        grant(Power::NamesChangedFile);
    }
    if (std::ranges::any_of(all<TypeRef>(metadata), [](auto one) {
            return is_version_attribute({one.name_space(), one.name()});
        })) {
        grant(Power::Versions);
    }
}

}  // namespace testtrace
