// A method's code with the offset of each instruction, for passes that follow or move its branches.
#pragma once

#include <vector>

#include "image/il.h"

namespace testtrace {

struct Line : Instruction {
    std::uint32_t offset = 0;
    std::vector<std::uint32_t> targets;  ///< The indexes of the lines that it may jump to.

    [[nodiscard]] bool is_call() const { return op == Op::Call || op == Op::Callvirt || op == Op::Newobj; }
    [[nodiscard]] bool is_jump() const {
        return op == Op::Br || op == Op::BrShort || op == Op::Leave || op == Op::LeaveShort;
    }
    [[nodiscard]] bool is_decision() const { return !targets.empty() && !is_jump(); }
    /// Whether control never goes on to the next line.
    [[nodiscard]] bool is_end() const {
        return is_jump() || op == Op::Ret || op == Op::Throw || op == Op::Rethrow || op == Op::Endfinally;
    }
};

/// Throws Error for a branch to where no instruction starts.
std::vector<Line> list_code(Cursor code);

/// The index of the first line at or after an offset.
std::uint32_t line_at(const std::vector<Line>& lines, std::uint32_t offset);

/// Where the two sides of a forward decision meet again. Compilers lay structured code out in order.
std::uint32_t meeting_point(const std::vector<Line>& lines, std::uint32_t decision);

struct StackEffect {
    std::uint32_t pops = 0;
    std::uint32_t pushes = 0;
};

/// ECMA-335 III.1.3. A call has none here, since its signature decides.
StackEffect stack_effect(Op op);

}  // namespace testtrace
