// What the two halves of a plan are made with.
#pragma once

#include "fingerprint/generated_names.h"
#include "image/listing.h"
#include "record/recording_plan.h"

namespace testtrace {

void plan_roots(Program& program, const Suite& suite, RecordingPlan& plan);
void plan_shared_work(Program& program, RecordingPlan& plan);

inline auto methods_of(TypeId type) {
    return type.get().methods() | std::views::transform([type](MethodDef one) {
               return MethodId{type.unit, one.row()};
           });
}

class Planning {
protected:
    Planning(Program& program, RecordingPlan& plan) : program_(program), plan_(plan) {}

    [[nodiscard]] MethodNumber number(MethodId method) const {
        return plan_.probes.assemblies.at(method.unit->index).first_method + method.row - 1;
    }

    void add_probe(MethodId method, Probe::Kind kind, Account account, std::uint32_t offset = 0) {
        plan_.probes.assemblies.at(method.unit->index).probes.push_back({method.row, kind, offset, account});
    }

    static std::vector<Line> lines_of(MethodId method) {
        return method.get().has_il() ? list_code(read_body(method.image(), method.get()).code)
                                     : std::vector<Line>();
    }

    /// Where the code of an async method or an iterator is.
    MethodId state_machine_of(MethodId method) {
        for (const auto& line : lines_of(method)) {
            const auto type = line.op == Op::Stfld || line.op == Op::Newobj
                                  ? program_.type(*method.unit, method.image().declaring_type(line.token))
                                  : TypeId();
            if (type.is_own() && is_hidden(type.get().name()) && type != owner_of(method)) {
                for (const auto inner : methods_of(type)) {
                    if (inner.get().name() == "MoveNext") {
                        return inner;
                    }
                }
            }
        }
        return {};
    }

    Program& program_;
    RecordingPlan& plan_;
};

}  // namespace testtrace
