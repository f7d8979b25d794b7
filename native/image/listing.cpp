#include "image/listing.h"

#include <algorithm>

namespace testtrace {
namespace {

bool is_branch(Op op) {
    return (op >= Op::BrShort && op <= Op::Switch) || op == Op::Leave || op == Op::LeaveShort;
}

}  // namespace

std::uint32_t line_at(const std::vector<Line>& lines, std::uint32_t offset) {
    return static_cast<std::uint32_t>(std::ranges::lower_bound(lines, offset, {}, &Line::offset) -
                                      lines.begin());
}

std::vector<Line> list_code(Cursor code) {
    const auto size = code.rest().size();
    const auto offset = [&] { return static_cast<std::uint32_t>(size - code.rest().size()); };
    std::vector<Line> lines;
    lines.reserve(size / 2);
    while (!code.done()) {
        auto operands = code;
        const auto start = offset();
        auto& line = lines.emplace_back(Line{read_instruction(code), start});
        if (is_branch(line.op)) {
            auto distances = operands.skip(1).part(line.operand.size());
            distances.skip(line.op == Op::Switch ? 4 : 0);
            while (!distances.done()) {
                line.targets.push_back(
                    offset() + (line.operand.size() == 1
                                    ? static_cast<std::uint32_t>(static_cast<std::int8_t>(distances.u8()))
                                    : distances.u32()));
            }
        }
    }
    for (auto& line : lines) {
        for (auto& target : line.targets) {
            const auto index = line_at(lines, target);
            if (index == lines.size() || lines[index].offset != target) {
                code.fail("a branch leads to no instruction");
            }
            target = index;
        }
    }
    return lines;
}

std::uint32_t meeting_point(const std::vector<Line>& lines, std::uint32_t decision) {
    auto end = decision + 1;
    for (auto index = decision; index < end; ++index) {
        end = lines[index].op == Op::Ret ? static_cast<std::uint32_t>(lines.size()) : end;
        for (const auto target : lines[index].targets) {
            end = std::max(end, target);
        }
    }
    return end;
}

StackEffect stack_effect(Op op) {
    struct Run {
        unsigned last;
        StackEffect effect;
    };
    static constexpr auto runs = std::to_array<Run>({
        {0x01, {0, 0}},   {0x09, {0, 1}},   {0x0D, {1, 0}},   {0x0F, {0, 1}},   {0x10, {1, 0}},
        {0x12, {0, 1}},   {0x13, {1, 0}},   {0x23, {0, 1}},   {0x25, {1, 2}},   {0x26, {1, 0}},
        {0x2B, {0, 0}},   {0x2D, {1, 0}},   {0x37, {2, 0}},   {0x38, {0, 0}},   {0x3A, {1, 0}},
        {0x44, {2, 0}},   {0x45, {1, 0}},   {0x50, {1, 1}},   {0x57, {2, 0}},   {0x64, {2, 1}},
        {0x6E, {1, 1}},   {0x6F, {0, 0}},   {0x70, {2, 0}},   {0x71, {1, 1}},   {0x72, {0, 1}},
        {0x73, {0, 0}},   {0x79, {1, 1}},   {0x7A, {1, 0}},   {0x7C, {1, 1}},   {0x7D, {2, 0}},
        {0x7F, {0, 1}},   {0x80, {1, 0}},   {0x81, {2, 0}},   {0x8E, {1, 1}},   {0x9A, {2, 1}},
        {0xA2, {3, 0}},   {0xA3, {2, 1}},   {0xA4, {3, 0}},   {0xC6, {1, 1}},   {0xD0, {0, 1}},
        {0xD5, {1, 1}},   {0xDB, {2, 1}},   {0xDE, {0, 0}},   {0xDF, {2, 0}},   {0xE0, {1, 1}},
        {0xFE00, {0, 1}}, {0xFE05, {2, 1}}, {0xFE06, {0, 1}}, {0xFE07, {1, 1}}, {0xFE0A, {0, 1}},
        {0xFE0B, {1, 0}}, {0xFE0D, {0, 1}}, {0xFE0E, {1, 0}}, {0xFE0F, {1, 1}}, {0xFE11, {1, 0}},
        {0xFE14, {0, 0}}, {0xFE15, {1, 0}}, {0xFE16, {0, 0}}, {0xFE18, {3, 0}}, {0xFE1A, {0, 0}},
        {0xFE1C, {0, 1}}, {0xFE1D, {1, 1}}, {0xFFFF, {0, 0}},
    });
    return std::ranges::lower_bound(runs, static_cast<unsigned>(op), {}, &Run::last)->effect;
}

}  // namespace testtrace
