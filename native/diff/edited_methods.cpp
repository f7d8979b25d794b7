#include "diff/edited_methods.h"

#include <algorithm>
#include <set>

#include "image/il.h"

namespace testtrace {
namespace {

bool overlap(const SequencePoint& point, const EditedBody& body) {
    return point.start < body.end && body.start < point.end;
}

/// What `ldc.i4` loads in any of its forms (III.3.40), or 0.
std::uint32_t loaded_number(const Instruction& instruction) {
    if (instruction.op <= Op::LdcI4Minus1 || instruction.op > Op::LdcI4) {
        return 0;
    }
    if (instruction.operand.empty()) {
        return static_cast<std::uint32_t>(instruction.op) - static_cast<std::uint32_t>(Op::LdcI4Minus1) - 1;
    }
    std::uint32_t number = 0;
    std::memcpy(&number, instruction.operand.data(), instruction.operand.size());
    return number;
}

/// That is all that `[CallerLineNumber]` leaves in the caller.
bool loads_own_line(const Assembly& assembly, Row method, const EditedBody& body) {
    for (auto code = read_body(assembly, assembly.method(method)).code; !code.done();) {
        const auto number = loaded_number(read_instruction(code));
        if (number >= body.start.line && number <= body.end.line) {
            return true;
        }
    }
    return false;
}

}  // namespace

std::vector<Row> edited_methods(const Assembly& assembly, const Pdb& pdb, Row document,
                                std::span<const EditedBody> bodies) {
    std::set<Row> methods;
    std::vector<bool> found(bodies.size());
    for (const Row row : pdb.metadata().rows(Table::MethodDebugInformation)) {
        auto points = pdb.sequence_points(row);
        std::erase_if(points, [&](const SequencePoint& point) { return point.document != document; });
        for (std::size_t index = 0; index < bodies.size() && !points.empty(); ++index) {
            const auto& body = bodies[index];
            if (std::ranges::none_of(points, [&](const auto& point) { return overlap(point, body); }) ||
                (body.kind == EditedBody::Moved && !loads_own_line(assembly, row, body))) {
                continue;
            }
            // A new constructor takes the implicit one away, and a static one changes when fields are set.
            if (body.kind == EditedBody::Added && assembly.method(row).name().starts_with('.')) {
                throw Error("a constructor was added at line " + std::to_string(body.start.line));
            }
            found[index] = true;
            methods.insert({row, pdb.kickoff_of(row)});
        }
    }
    for (std::size_t index = 0; index < bodies.size(); ++index) {
        if (!found[index] && bodies[index].kind != EditedBody::Moved) {
            throw Error("line " + std::to_string(bodies[index].start.line) + " has no code in " +
                        std::string(assembly.name()));
        }
    }
    methods.erase(0);
    return {methods.begin(), methods.end()};
}

}  // namespace testtrace
