#include "record/guards.h"

#include "fingerprint/generated_names.h"
#include "support/bits.h"
#include "support/text.h"

namespace testtrace {
namespace {

/// A bit for each source that the method has met. All beyond the 63rd share the last.
using Sources = Bits::Word;

struct Value {
    Sources from = 0;
    int local = -1;  ///< The local whose address it is.
    bool is_null = false;
};

/// The local or the argument that an instruction of a family names.
std::uint32_t variable_of(const Line& line, Op first_of_four) {
    std::uint32_t index = 0;
    std::memcpy(&index, line.operand.data(), line.operand.size());
    return line.operand.empty()
               ? static_cast<std::uint32_t>(line.op) - static_cast<std::uint32_t>(first_of_four)
               : index;
}

bool is_among_four(Op op, Op first) {
    return static_cast<unsigned>(op) - static_cast<unsigned>(first) < 4;
}

}  // namespace

class GuardFinder::Pass {
public:
    Pass(GuardFinder& finder, MethodId method, int levels)
        : finder_(finder),
          method_(method),
          unit_(*method.unit),
          levels_(levels),
          flow_{list_code(read_body(*unit_.image, method.get()).code)},
          effects_(flow_.lines.size()) {}

    MethodFlow run() && {
        std::unordered_map<std::uint32_t, std::vector<Value>> at_labels;
        for (; line_ < flow_.lines.size(); ++line_) {
            if (const auto saved = at_labels.find(line_); saved != at_labels.end()) {
                merge(stack_, saved->second);
            }
            const auto& line = flow_.lines[line_];
            step(line);
            for (const auto target : line.targets) {
                merge(at_labels[target], stack_);
            }
            if (line.is_end()) {
                stack_.clear();
            }
        }
        for (std::uint32_t index = 0; index < effects_.size(); ++index) {
            const auto& [decides, fills, empties] = effects_[index];
            each_place((fills | empties) & ~arguments_,
                       [&](const Place& place) { flow_.written.insert(place); });
            if (levels_ == depth && decides != 0) {
                find_guarded_calls(index);
            }
        }
        each_place(returned_ & ~arguments_, [&](const Place& place) { flow_.returned.insert(place); });
        return std::move(flow_);
    }

private:
    struct Effect {
        Sources decides = 0;
        Sources fills = 0;
        Sources empties = 0;
    };

    /// A place, or else a method whose delegate is made.
    struct Source {
        Place place;
        MethodId function;
    };

    static void merge(std::vector<Value>& into, const std::vector<Value>& other) {
        into.resize(std::max(into.size(), other.size()));
        for (std::size_t index = 0; index < other.size(); ++index) {
            into[index].from |= other[index].from;
            into[index].is_null = false;
        }
    }

    static Sources bit_of(std::size_t index) { return Bits::mask_of(std::min(index, Bits::word_size - 1)); }

    Sources source(const Place& place, MethodId function = {}) {
        const auto index = static_cast<std::size_t>(
            std::ranges::find(sources_, place.key, [](const Source& one) { return one.place.key; }) -
            sources_.begin());
        if (index == sources_.size()) {
            sources_.push_back({place, function});
        }
        return bit_of(index);
    }

    template <typename Visit>
    void each_place(Sources among, Visit visit) const {
        for (std::size_t index = 0; index < sources_.size() && among != 0; ++index) {
            if ((among & bit_of(index)) != 0 && !sources_[index].function) {
                visit(sources_[index].place);
            }
        }
    }

    /// A field of a state machine is a local that outlives an `await`, and has no place of its own.
    struct FieldUse {
        Sources place = 0;
        Sources* local = nullptr;
    };

    FieldUse field(const Line& line) {
        const auto& image = *unit_.image;
        const auto owner = finder_.program_.type(unit_, image.declaring_type(line.token));
        const auto name = line.token.is(Table::Field) ? Field(image.metadata(), line.token.row()).name()
                                                      : MemberRef(image.metadata(), line.token.row()).name();
        if (!owner.is_own() || is_cache_field(name)) {
            return {};
        }
        const Hash key = hash_all(0, owner.unit->index, owner.row, name);
        if (is_hidden(owner.get().name()) &&
            std::ranges::count(owner.get().methods(), "MoveNext", &MethodDef::name) > 0) {
            // Which state it is in says nothing of any cache.
            return {0, name.ends_with("__state") || name == "$State" ? nullptr : &hoisted_[key]};
        }
        return {source({key, line.op >= Op::Ldsfld ? TypeId() : owner})};
    }

    Value pop() {
        const auto value = stack_.empty() ? Value() : stack_.back();
        stack_.resize(stack_.empty() ? 0 : stack_.size() - 1);
        return value;
    }

    Sources& local(std::size_t index) {
        locals_.resize(std::max(locals_.size(), index + 1));
        return locals_[index];
    }

    void store(Sources place, const Value& value) {
        (value.is_null ? effects_[line_].empties : effects_[line_].fills) |= place;
    }

    void step(const Line& line) {
        const Op op = line.op;
        if (line.is_call()) {
            call(line);
        } else if (is_among_four(op, Op::Ldarg0) || op == Op::LdargShort || op == Op::Ldarg) {
            const auto argument =
                source({hash_all(1, unit_.index, method_.row, variable_of(line, Op::Ldarg0))});
            arguments_ |= argument == bit_of(Bits::word_size) ? 0 : argument;
            stack_.push_back({argument});
        } else if (is_among_four(op, Op::Ldloc0) || op == Op::LdlocShort || op == Op::Ldloc) {
            stack_.push_back({local(variable_of(line, Op::Ldloc0))});
        } else if (op == Op::LdlocaShort || op == Op::Ldloca) {
            const auto index = variable_of(line, op);
            stack_.push_back({local(index), static_cast<int>(index)});
        } else if (is_among_four(op, Op::Stloc0) || op == Op::StlocShort || op == Op::Stloc) {
            local(variable_of(line, Op::Stloc0)) |= pop().from;
        } else if (op == Op::Stfld || op == Op::Stsfld) {
            const auto value = pop();
            const auto [place, hoisted] = field(line);
            store(place, value);
            if (hoisted != nullptr) {
                *hoisted |= value.from;
            }
            // An entry of a cache may be filled in place.
            effects_[line_].fills |= op == Op::Stfld ? pop().from & ~arguments_ & looked_up_ : 0;
        } else if (op == Op::Ldftn || op == Op::Ldvirtftn) {
            const auto function = finder_.program_.method(unit_, line.token);
            const auto target = op == Op::Ldvirtftn ? pop().from : 0;
            stack_.push_back({target | (function ? source({combine(2, line.token.value())}, function) : 0)});
        } else if (op == Op::Ret) {
            returned_ |= pop().from;
        } else {
            compute(line);
        }
    }

    void compute(const Line& line) {
        const Op op = line.op;
        const auto [pops, pushes] = stack_effect(op);
        const auto top = pops > 0 && !stack_.empty() ? stack_.back() : Value();
        Sources all = 0;
        Sources first = 0;
        for (auto count = pops; count > 0; --count) {
            all |= first = pop().from;
        }
        if (op >= Op::Ldfld && op <= Op::Ldsflda) {
            const auto [place, hoisted] = field(line);
            all = (all & ~arguments_) | place | (hoisted != nullptr ? *hoisted : 0);
        } else if (pushes == 0 && pops > 1 && line.targets.empty()) {
            // A store through an address or into an array.
            // Of an argument, only `ref T cached` is of interest.
            store(op == Op::StindRef || op == Op::Stobj ? first : first & ~arguments_, top);
        } else if (line.is_decision()) {
            effects_[line_].decides = all;
            returned_ |= answers_yes_or_no() ? all : 0;
        }
        stack_.resize(stack_.size() + pushes, {all, -1, op == Op::Ldnull});
    }

    [[nodiscard]] bool answers_yes_or_no() const {
        auto signature = method_.get().signature();
        read_header(signature);
        return Element{signature.peek()} == Element::Boolean;
    }

    void call(const Line& line) {
        const Callee callee(finder_.program_, unit_, line);
        std::vector<Value> arguments(std::min<std::size_t>(callee.pops, stack_.size()));
        Sources all = 0;
        for (auto& argument : arguments | std::views::reverse) {
            all |= (argument = pop()).from;
        }
        const Sources receiver = arguments.empty() ? 0 : arguments.front().from;
        const Sources result = callee.own && callee.own.get().has_il() ? own_call(callee, line.op, receiver)
                                                                       : other_call(callee, receiver, all);
        for (const auto& argument : arguments) {
            if (argument.local >= 0) {
                local(static_cast<std::size_t>(argument.local)) |= result;
            }
        }
        if (callee.has_result) {
            stack_.push_back({result});
        }
    }

    Sources own_call(const Callee& callee, Op op, Sources receiver) {
        if (op == Op::Newobj) {
            return 0;
        }
        Sources result = receiver & ~arguments_;
        if (levels_ > 0) {
            const auto& summary = finder_.summary(callee.own, levels_ - 1);
            for (const auto& place : summary.returned) {
                result |= source(place);
            }
            for (const auto& place : summary.written) {
                // Only what has been read so far can matter here, but a caller may have read anything.
                if (levels_ < depth || std::ranges::any_of(sources_, [&](const Source& one) {
                        return one.place.key == place.key;
                    })) {
                    effects_[line_].fills |= source(place);
                }
            }
        }
        return result;
    }

    Sources other_call(const Callee& callee, Sources receiver, Sources all) {
        // A library's static members may keep state too, as AppContext does.
        if (!callee.has_this && !callee.own && callee.name != ".ctor" &&
            (callee.is_in_library() || is_one_of(callee.type.name, {"AppContext", "Environment"})) &&
            matches_any({"Get*", "Set*", "TryGet*"}, callee.name)) {
            all |= receiver = (receiver & ~arguments_) | source({hash_of(callee.type.name)});
        }
        const bool is_table = contains(callee.type.name, "Dictionary") ||
                              contains(callee.type.name, "able") || contains(callee.type.name, "Cache");
        const Sources changed = is_table ? receiver : receiver & ~arguments_;
        effects_[line_].fills |= callee.stores() ? changed : 0;
        effects_[line_].empties |= callee.takes() ? changed : 0;
        taken_ |= callee.takes() ? changed : 0;
        looked_up_ |= is_table ? receiver : 0;
        if (callee.remembers()) {
            const auto known = flow_.guarded.size();
            each_place(receiver, [&](const Place& place) { flow_.guarded.push_back({line_, place}); });
            if (flow_.guarded.size() == known) {
                flow_.guarded.push_back({line_, {hash_of(callee.type.name)}});
            }
        }
        for (std::size_t index = 0; index < sources_.size() && levels_ == depth; ++index) {
            if (sources_[index].function && (all & bit_of(index)) != 0 &&
                callee.may_keep_result_of_delegate()) {
                flow_.callbacks.push_back(sources_[index].function);
            }
        }
        return callee.has_this ? receiver : all;
    }

    void find_guarded_calls(std::uint32_t decision) {
        const auto target = std::ranges::max(flow_.lines[decision].targets);
        const auto decides = effects_[decision].decides;
        if (target <= decision) {
            return guard(target, decision, decides & sum(target, decision).fills);
        }
        const auto end = meeting_point(flow_.lines, decision);
        const auto near = sum(decision + 1, target);
        const auto far = sum(target, end);
        // With a pool, the side that finds something empties it, and the other does the work.
        const auto pooled = taken_ | near.empties | far.empties;
        guard(decision + 1, target, decides & (near.fills | pooled));
        guard(target, end, decides & (far.fills | pooled));
    }

    [[nodiscard]] Effect sum(std::uint32_t first, std::uint32_t end) const {
        Effect total;
        for (auto index = first; index < end; ++index) {
            total.fills |= effects_[index].fills;
            total.empties |= effects_[index].empties;
        }
        return total;
    }

    void guard(std::uint32_t first, std::uint32_t end, Sources by) {
        for (auto index = first; index < end && by != 0; ++index) {
            if (flow_.lines[index].is_call()) {
                each_place(by & ~guarded_by_[index], [&](const Place& place) {
                    flow_.guarded.push_back({index, place});
                });
                guarded_by_[index] |= by;
            }
        }
    }

    GuardFinder& finder_;
    MethodId method_;
    Unit& unit_;
    int levels_;
    MethodFlow flow_;
    std::vector<Effect> effects_;
    std::unordered_map<std::uint32_t, Sources> guarded_by_;
    std::uint32_t line_ = 0;

    std::vector<Source> sources_;
    std::vector<Value> stack_;
    std::vector<Sources> locals_;
    Sources arguments_ = 0;
    std::unordered_map<Hash, Sources> hoisted_;
    Sources taken_ = 0;
    Sources looked_up_ = 0;
    Sources returned_ = 0;
};

MethodFlow GuardFinder::analyze(MethodId method, int levels) {
    return Pass(*this, method, levels).run();
}

const GuardFinder::Summary& GuardFinder::summary(MethodId method, int levels) {
    const Hash key = hash_all(0, method.unit->index, method.row, levels);
    if (!summaries_.contains(key)) {
        auto flow = analyze(method, levels);
        summaries_[key] = {std::move(flow.returned), std::move(flow.written)};
    }
    return summaries_[key];
}

}  // namespace testtrace
