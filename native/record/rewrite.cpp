#include "record/rewrite.h"

#include <utility>

#include "image/listing.h"
#include "image/signature.h"
#include "support/text.h"

namespace testtrace {
namespace {

using namespace std::string_view_literals;

constexpr auto takes_number = "\x00\x01\x01\x09"sv;         // void (uint32)
constexpr auto enter_signature = "\x00\x02\x18\x09\x09"sv;  // native int (uint32, uint32)
constexpr auto exit_signature = "\x00\x02\x01\x18\x1C"sv;   // void (native int, object)

class Code {
public:
    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(bytes_.size()); }
    [[nodiscard]] const std::string& bytes() const { return bytes_; }

    Code& raw(std::string_view bytes) {
        bytes_ += bytes;
        return *this;
    }
    template <typename Number>
    Code& put(Number number) {
        return raw({std::bit_cast<std::array<char, sizeof number>>(number).data(), sizeof number});
    }
    Code& op(Op op) {
        const auto value = static_cast<unsigned>(op);
        return (value > 0xFF ? raw("\xFE") : *this).put(static_cast<std::uint8_t>(value));
    }
    Code& number(std::uint32_t value) { return op(Op::LdcI4).put(value); }
    template <typename Pointer>
    Code& address(Pointer pointer) {
        return op(Op::LdcI8).put(std::uint64_t{std::bit_cast<std::uintptr_t>(pointer)}).op(Op::ConvU);
    }
    void patch(std::uint32_t at, std::uint32_t value) {
        bytes_.replace(at, sizeof value, Code().put(value).bytes());
    }

private:
    std::string bytes_;
};

class Rewriter {
public:
    Rewriter(const Assembly& assembly, MethodDef method, std::span<const Probe> probes,
             const ProbeTargets& targets)
        : assembly_(assembly),
          method_(method),
          probes_(probes),
          targets_(targets),
          body_(read_body(assembly, method)),
          lines_(list_code(body_.code)),
          call_signature_(targets.signature(takes_number)) {}

    Rewritten rewrite(MethodNumber number) && {
        if (std::ranges::count(probes_, Probe::Break, &Probe::kind) > 0) {
            code_.op(Op::Ldnull).op(Op::Throw);
            body_.clauses.clear();
            return {assemble()};
        }
        is_root_ = !probes_.empty() && probes_.front().is_root();
        if (is_root_) {
            add_locals();
            code_.number(probes_.front().account)
                .number(probes_.front().kind)
                .address(targets_.enter)
                .op(Op::LdindI);
            code_.op(Op::Calli).put(targets_.signature(enter_signature)).op(Op::Stloc).put(window_);
        }
        const auto start = code_.size();
        constexpr std::uint8_t size_of_call = 20;
        code_.address(targets_.cells + number).op(Op::LdindU1).op(Op::BrtrueShort).put(size_of_call);
        call(targets_.hit, number);

        copy_code();
        for (auto& clause : body_.clauses) {
            move(clause.try_offset, clause.try_length);
            move(clause.handler_offset, clause.handler_length);
            constexpr std::uint32_t filter = 1;
            clause.type_or_filter =
                clause.flags == filter ? moved(clause.type_or_filter) : clause.type_or_filter;
        }
        if (is_root_) {
            end_root(start);
        }
        for (const auto& [at, next, line] : branches_) {
            code_.patch(at, starts_.at(line) - next);
        }
        Rewritten result{assemble(), {{0, 0}}};
        for (std::size_t index = 1; index < lines_.size(); ++index) {
            result.offsets.emplace_back(lines_[index].offset, starts_[index]);
        }
        return result;
    }

private:
    struct Branch {
        std::uint32_t at;
        std::uint32_t next;  ///< Where its distance counts from.
        std::size_t line;
    };

    void call(ProbeTargets::Call target, std::uint32_t argument) {
        code_.number(argument).address(target).op(Op::Calli).put(call_signature_);
    }

    /// One for the window, and one for the result unless there is none.
    void add_locals() {
        auto signature = method_.signature();
        read_header(signature);
        skip_modifiers(signature);
        auto type = signature;
        skip_type(signature);
        has_result_ = Element{type.peek()} != Element::Void;
        const auto result =
            type.rest().substr(0, has_result_ ? type.rest().size() - signature.rest().size() : 0);
        const Element first{type.u8()};
        result_is_object_ = first == Element::Class ||
                            (first == Element::GenericInstance && Element{type.peek()} == Element::Class);
        if (const auto named = first == Element::ValueType ? read_type_token(type) : Token();
            named && assembly_.type_name(named).name == "ValueTask") {
            value_task_ = named;
        }

        std::string_view old;
        if (body_.locals) {
            auto locals = StandAloneSig(assembly_.metadata(), body_.locals.row()).signature();
            window_ = static_cast<std::uint16_t>(read_header(locals).types);
            old = locals.rest();
        }
        const auto count = window_ + (has_result_ ? 2U : 1U);
        Code locals;
        locals.raw("\x07");
        if (count >= 0x80) {  // II.23.2
            locals.put(static_cast<std::uint8_t>(0x80 | count >> 8));
        }
        locals.put(static_cast<std::uint8_t>(count)).raw(old).put(Element::IntPtr).raw(result);
        body_.locals = targets_.signature(locals.bytes());
        body_.zeroes_locals = true;
    }

    [[nodiscard]] std::uint16_t result() const { return window_ + 1; }

    void copy_code() {
        for (std::size_t index = 0; index < lines_.size(); ++index) {
            starts_.push_back(code_.size());
            // A prefix stays with its call, and a tail call could not come back for what follows it.
            const bool has_prefix = index > 0 && lines_[index - 1].op == Op::Constrained;
            const auto here = probes_at(
                lines_[lines_[index].op == Op::Constrained ? std::min(index + 1, lines_.size() - 1) : index]);
            for (const auto& probe : has_prefix ? std::span<const Probe>() : here) {
                call(probe.kind == Probe::Completion ? targets_.complete : targets_.begin, probe.account);
            }
            const bool is_followed =
                index + 1 < lines_.size() && (is_root_ || !probes_at(lines_[index + 1]).empty());
            if (lines_[index].op != Op::Tail || !is_followed) {
                copy(lines_[index]);
            }
            for (const auto& probe : here) {
                if (probe.kind == Probe::Call && lines_[index].is_call()) {
                    call(targets_.end, probe.account);
                }
            }
        }
        starts_.push_back(code_.size());
    }

    [[nodiscard]] std::vector<Probe> probes_at(const Line& line) const {
        std::vector<Probe> found;
        if (line.is_call()) {
            std::ranges::copy_if(probes_, std::back_inserter(found), [&](const Probe& one) {
                return !one.is_root() && one.offset == line.offset;
            });
        }
        return found;
    }

    void copy(const Line& line) {
        if (line.op == Op::Ret && is_root_) {
            if (has_result_) {
                code_.op(Op::Stloc).put(result());
            }
            return branch(Op::Leave, lines_.size() + 1);
        }
        if (line.op == Op::Switch) {
            code_.op(line.op).raw(line.operand);
            auto at = code_.size() - static_cast<std::uint32_t>(4 * line.targets.size());
            for (const auto target : line.targets) {
                branches_.push_back({std::exchange(at, at + 4), code_.size(), target});
            }
        } else if (line.targets.empty() || probes_.empty()) {
            code_.op(line.op).raw(line.operand);
        } else {
            constexpr auto widening = static_cast<unsigned>(Op::Br) - static_cast<unsigned>(Op::BrShort);
            branch(line.op == Op::LeaveShort ? Op::Leave
                   : line.op < Op::Br        ? static_cast<Op>(static_cast<unsigned>(line.op) + widening)
                                             : line.op,
                   line.targets.front());
        }
    }

    void branch(Op op, std::size_t line) {
        code_.op(op).put(0U);
        branches_.push_back({code_.size() - 4, code_.size(), line});
    }

    void end_root(std::uint32_t start) {
        const auto handler = code_.size();
        code_.op(Op::Ldloc).put(window_);
        result_is_object_ || value_task_ ? code_.op(Op::Ldloc).put(result()) : code_.op(Op::Ldnull);
        if (value_task_) {
            code_.op(Op::Box).put(value_task_);
        }
        code_.address(targets_.exit)
            .op(Op::LdindI)
            .op(Op::Calli)
            .put(targets_.signature(exit_signature))
            .op(Op::Endfinally);
        constexpr std::uint32_t finally = 2;
        body_.clauses.push_back({finally, start, handler - start, handler, code_.size() - handler, 0});
        starts_.push_back(code_.size());
        (has_result_ ? code_.op(Op::Ldloc).put(result()) : code_).op(Op::Ret);
    }

    [[nodiscard]] std::uint32_t moved(std::uint32_t offset) const {
        return starts_.at(line_at(lines_, offset));
    }

    void move(std::uint32_t& offset, std::uint32_t& length) const {
        length = moved(offset + length) - moved(offset);
        offset = moved(offset);
    }

    /// II.25.4.3 and II.25.4.6: a fat header and fat clauses.
    [[nodiscard]] std::string assemble() const {
        const unsigned flags =
            0x3003U | (body_.clauses.empty() ? 0 : 0x08U) | (body_.zeroes_locals ? 0x10U : 0);
        constexpr unsigned for_probes = 3;
        Code all;
        all.put(static_cast<std::uint16_t>(flags))
            .put(static_cast<std::uint16_t>(body_.stack_size + for_probes))
            .put(code_.size())
            .put(body_.locals)
            .raw(code_.bytes());
        if (!body_.clauses.empty()) {
            all.raw(std::string((0U - all.size()) % 4, 0));
            all.put(
                static_cast<std::uint32_t>(0x41 | (4 + body_.clauses.size() * sizeof(ExceptionClause)) << 8));
            for (const auto& clause : body_.clauses) {
                all.put(clause);
            }
        }
        return all.bytes();
    }

    const Assembly& assembly_;
    MethodDef method_;
    std::span<const Probe> probes_;
    const ProbeTargets& targets_;
    MethodBody body_;
    std::vector<Line> lines_;
    Token call_signature_;

    bool is_root_ = false;
    std::uint16_t window_ = 0;
    bool has_result_ = false;
    bool result_is_object_ = false;
    Token value_task_;

    Code code_;
    std::vector<std::uint32_t> starts_;  ///< Of each line, of the end, and of a root's one `ret`.
    std::vector<Branch> branches_;
};

}  // namespace

Rewritten rewrite(const Assembly& assembly, MethodDef method, MethodNumber number,
                  std::span<const Probe> probes, const ProbeTargets& targets) {
    return Rewriter(assembly, method, probes, targets).rewrite(number);
}

}  // namespace testtrace
