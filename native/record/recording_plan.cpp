#include "record/planning.h"

namespace testtrace {

std::vector<MethodNumber> first_method_numbers(const Output& output) {
    std::vector<MethodNumber> first{0};
    for (const auto& assembly : output.own) {
        first.push_back(first.back() + assembly.image->metadata().count(Table::MethodDef));
    }
    return first;
}

RecordingPlan plan_recording(Program& program, const Suite& suite) {
    RecordingPlan plan;
    const auto first = first_method_numbers(program.output());
    for (auto* unit : program.own()) {
        plan.probes.assemblies.push_back({unit->image->path(), first.at(unit->index)});
    }
    plan.probes.method_count = first.back();
    plan_roots(program, suite, plan);
    plan_shared_work(program, plan);
    for (auto& assembly : plan.probes.assemblies) {
        std::ranges::sort(assembly.probes);
        assembly.probes.erase(std::ranges::unique(assembly.probes).begin(), assembly.probes.end());
    }
    return plan;
}

}  // namespace testtrace
