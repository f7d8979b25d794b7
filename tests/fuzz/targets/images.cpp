// The targets whose input is compiled code. They differ in what they mutate, and take each mutant through all
// that the product does with an assembly.
#include <array>

#include "diff/edited_methods.h"
#include "image/attribute_value.h"
#include "image/signature.h"
#include "image_mutations.h"
#include "record/recording_plan.h"
#include "record/rewrite.h"
#include "select/build.h"
#include "select/select.h"

namespace testtrace::fuzz {
namespace {

/// The input holds the tests, the code under test, and a package.
BuildLocation put_build(std::string_view input) {
    const auto files = files_in(input, 3);
    constexpr std::array names{"build/Tests.dll", "build/Shop.dll", "build/Vendor.dll"};
    for (std::size_t index = 0; index < names.size(); ++index) {
        const auto path = put_file(names.at(index), files[index]);
        if (index > 0 && files[index].empty()) {
            remove(path);
        }
    }
    return {.output = scratch() / "build", .test_assembly = "Tests.dll", .package_assemblies = {"Vendor"}};
}

void describe_members(const Assembly& image) {
    for (const auto attribute : all<CustomAttribute>(image.metadata())) {
        decode_attribute(image, attribute);
    }
    for (const auto method : all<MethodDef>(image.metadata())) {
        describe_parameters(image, method.signature());
    }
    if (const auto pdb = Pdb::open(image)) {
        for (const Row document : pdb->documents()) {
            std::ignore = pdb->document_name(document);
        }
    }
}

void rewrite_methods(Build& build) {
    const auto plan = plan_recording(build.program, build.suite).probes;
    const std::vector<std::uint8_t> cells(plan.method_count + 1);
    const ProbeTargets targets{.cells = cells.data(),
                               .signature = [](std::string_view) { return Token(Table::StandAloneSig, 1); }};
    for (std::size_t index = 0; index < plan.assemblies.size(); ++index) {
        const auto& planned = plan.assemblies[index];
        const auto& image = *build.output.own.at(index).image;
        for (const auto method : all<MethodDef>(image.metadata()) | std::views::filter(&MethodDef::has_il)) {
            const auto probes = std::ranges::equal_range(planned.probes, method.row(), {}, &Probe::method);
            rewrite(image, method, planned.first_method + method.row() - 1, probes, targets);
        }
    }
}

const Path& fixture_snapshot() {
    static const auto path = [] {
        const auto before = fixture_build("before");
        take_snapshot({&before, 1}, scratch() / "fixture.json", SnapshotMode::Replace);
        return scratch() / "fixture.json";
    }();
    return path;
}

void run_build(std::string_view input) {
    const auto location = put_build(input);
    Build build(location);
    KnownChanges changes{.files = {location.output / "data.txt"}};
    for (const auto& own : build.output.own) {
        attempt([&] { describe_members(*own.image); });
        for (Row row = 1; row <= own.image->metadata().count(Table::MethodDef); row += 3) {
            changes.methods.push_back({to_path(own.image->path()), row});
        }
    }
    attempt([&] { rewrite_methods(build); });
    const auto baseline = scratch() / "baseline.json";
    attempt([&] { take_snapshot({&location, 1}, baseline, SnapshotMode::Replace); });
    // The fixture's baseline makes changes of the mutations, and the supposed ones give every test a path.
    require_selection(select_by_baseline(location, fixture_snapshot(),
                                         {.all_reasons = input.size() % 2 == 0, .supposed = changes}));
}

void run_pdb(std::string_view input) {
    static const auto image = Assembly::open(fixture_build("before").output / "Shop.dll");
    const Pdb pdb("the PDB", std::string(input));
    for (const Row document : pdb.documents()) {
        std::ignore = pdb.document_name(document);
        std::ignore = pdb.document_checksum(document);
    }
    for (const Row method : pdb.metadata().rows(Table::MethodDebugInformation)) {
        std::ignore = pdb.sequence_points(method);
        std::ignore = pdb.move_next_of(pdb.kickoff_of(method));
    }
    const std::array bodies{EditedBody{EditedBody::Moved, {1, 1}, {20, 1}},
                            EditedBody{EditedBody::Changed, {20, 1}, {1000, 1}}};
    edited_methods(*image, pdb, 1, bodies);
}

}  // namespace

std::span<const Target> image_targets() {
    static constexpr auto targets = std::to_array<Target>({{"pe", run_build, mutate_headers},
                                                           {"metadata", run_build, mutate_tables},
                                                           {"signatures", run_build, mutate_signature},
                                                           {"attributes", run_build, mutate_attribute},
                                                           {"il", run_build, mutate_code},
                                                           {"pdb", run_pdb}});
    return targets;
}

}  // namespace testtrace::fuzz
