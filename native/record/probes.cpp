#include "record/probes.h"

#include <array>

#include "support/cursor.h"
#include "support/file_bytes.h"

namespace testtrace {
namespace {

void put(std::string& bytes, std::size_t number) {
    bytes.append(std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(number)).data(), 4);
}

}  // namespace

void write_plan(const ProbePlan& plan, const Path& folder) {
    std::string bytes;
    put(bytes, plan.method_count);
    put(bytes, plan.account_count);
    for (const auto& [file, first_method, probes] : plan.assemblies) {
        bytes.append(file).push_back(0);
        put(bytes, first_method);
        put(bytes, probes.size());
        for (const auto& [method, kind, offset, account] : probes) {
            for (const std::uint32_t number : {method, std::uint32_t{kind}, offset, account}) {
                put(bytes, number);
            }
        }
    }
    replace_file(folder / "plan", bytes);
}

bool has_plan(const Path& folder) {
    return exists(folder / "plan");
}

ProbePlan read_plan(const Path& folder) {
    const auto file = read_file(folder / "plan");
    const Source source{"the plan of probes", file};
    Cursor cursor(source, source.bytes);
    ProbePlan plan{.method_count = cursor.u32(), .account_count = cursor.u32()};
    while (!cursor.done()) {
        auto& assembly =
            plan.assemblies.emplace_back(ProbedAssembly{std::string(cursor.c_string()), cursor.u32()});
        for (auto count = cursor.u32(); count > 0; --count) {
            assembly.probes.push_back({cursor.u32(), Probe::Kind{cursor.u32()}, cursor.u32(), cursor.u32()});
        }
    }
    return plan;
}

}  // namespace testtrace
