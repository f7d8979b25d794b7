#include "record/planning.h"

#include "fingerprint/generated_names.h"
#include "link/dispatch.h"
#include "record/guards.h"
#include "support/text.h"

namespace testtrace {
namespace {

class WorkPlanner : Planning {
public:
    WorkPlanner(Program& program, RecordingPlan& plan) : Planning(program, plan), guards_(program) {}

    void add_work() {
        plan_.first_shared = plan_.probes.account_count;
        for (auto* unit : program_.own()) {
            for (const Row row : unit->image->metadata().rows(Table::TypeDef)) {
                add_type({unit, row});
            }
        }
        for (auto& work : plan_.shared) {
            if (work.kind == SharedWork::Kind::Construction) {
                work.callers = std::move(callers_[work.methods.front()]);
            }
        }
    }

private:
    std::size_t work_for(Hash key, SharedWork::Kind kind) {
        const auto [place, is_new] = work_by_key_.try_emplace(key, plan_.shared.size());
        if (is_new) {
            plan_.shared.push_back({kind, plan_.probes.account_count++});
        }
        return place->second;
    }

    void add_call(MethodId method, const Line& line, std::size_t work) {
        if (const Callee callee(program_, *method.unit, line); !callee.is_trivial()) {
            add_probe(method, callee.returns_task ? Probe::AsyncCall : Probe::Call,
                      plan_.shared[work].account, line.offset);
        }
    }

    /// The work that is all of a method. The result is valid until more work is added.
    SharedWork& whole(MethodId method, SharedWork::Kind kind) {
        const auto work = work_for(hash_all(0, number(method), kind), kind);
        if (plan_.shared[work].methods.empty()) {
            for (const auto part : {method, state_machine_of(method)}) {
                if (part) {
                    plan_.shared[work].methods.push_back(number(part));
                    for (const auto& line : lines_of(part)) {
                        if (line.is_call()) {
                            add_call(part, line, work);
                        }
                    }
                }
            }
        }
        return plan_.shared[work];
    }

    [[nodiscard]] std::vector<MethodNumber> constructors_of(TypeId type) const {
        std::vector<MethodNumber> found;
        for (const auto method : methods_of(type)) {
            if (method.get().is_constructor()) {
                found.push_back(number(method));
            }
        }
        return found;
    }

    /// The constructors and initializers of the types that have a value of this type in a field.
    std::vector<MethodNumber> holders_of(TypeId value) {
        const auto key_of = [](TypeId type) { return combine(type.unit->index, type.row); };
        for (auto* unit : holders_.empty() ? program_.own() : std::vector<Unit*>()) {
            for (const auto field : all<Field>(unit->image->metadata())) {
                each_named_type(field.signature(), [&](Token named, bool /*argument*/) {
                    if (const auto type = program_.type(*unit, named); type.is_own()) {
                        holders_.emplace(key_of(type), TypeId{unit, unit->image->owner(field.token())});
                    }
                });
            }
        }
        std::vector<MethodNumber> found;
        for (auto [holder, end] = holders_.equal_range(key_of(value)); holder != end; ++holder) {
            for (const auto method : methods_of(holder->second)) {
                if (method.get().is_constructor() || method.get().is_type_initializer()) {
                    found.push_back(number(method));
                }
            }
        }
        return found;
    }

    /// Whether the type extends or implements one whose library may call it once for all tests.
    bool serves_library(TypeId type) {
        auto contracts = program_.interfaces(type);
        for (const auto holder : program_.ancestry(type) | std::views::filter(&TypeId::is_own)) {
            contracts.emplace_back(holder.unit, holder.get().extends());
        }
        return std::ranges::any_of(contracts, [&](const auto& contract) {
            const auto& [unit, token] = contract;
            return unit->own != nullptr && token && !program_.type(*unit, token).is_own() &&
                   !is_called_per_use(unit->image->type_name(token));
        });
    }

    void add_type(TypeId type) {
        const bool serves = serves_library(type);
        for (const auto method : methods_of(type)) {
            if (!method.get().has_il()) {
                plan_.unprobed.push_back(number(method));
                continue;
            }
            add_method(method);
            if (method.get().is_constructor() && !is_hidden(type.get().name()) && !type.get().is_abstract() &&
                !type.image().is_value_type(type.row)) {
                auto& work = whole(method, SharedWork::Kind::Construction);
                work.constructors = constructors_of(type);
                work.serves_library = serves;
                for (const auto other : methods_of(type) | std::views::filter([](MethodId one) {
                                            return !one.get().is_static();
                                        })) {
                    work.triggers.push_back(number(other));
                }
            } else if (method.get().is_type_initializer() && type.row == 1) {
                plan_.module_initializers.push_back(number(method));
            }
        }
        if (serves && !is_hidden(type.get().name())) {
            for (const auto [slot, body] : dispatch_table(program_, type)) {
                if (!slot && body.is_own() && !is_called_per_use(body.get().name())) {
                    std::ranges::copy(constructors_of(type),
                                      std::back_inserter(whole(body, SharedWork::Kind::Once).triggers));
                }
            }
        }
    }

    void add_initializer(TypeId type, MethodId trigger) {
        const auto [place, is_new] = initializers_.try_emplace(combine(type.unit->index, type.row));
        if (is_new) {
            for (const auto method : methods_of(type)) {
                place->second = method.get().is_type_initializer() ? method : place->second;
            }
        }
        if (place->second) {
            whole(place->second, SharedWork::Kind::Once).triggers.push_back(number(trigger));
        }
    }

    void add_method(MethodId method) {
        auto& unit = *method.unit;
        const auto flow = guards_.analyze(method);
        if (!owner_of(method).get().is_before_field_init() || method.get().is_type_initializer()) {
            add_initializer(owner_of(method), method);
        }
        bool calls_library = false;
        for (const auto& line : flow.lines) {
            if (line.op >= Op::Ldsfld && line.op <= Op::Stsfld) {
                if (const auto owner = program_.type(unit, unit.image->declaring_type(line.token));
                    owner.is_own()) {
                    add_initializer(owner, method);
                }
            } else if (line.is_call()) {
                const Callee callee(program_, unit, line);
                calls_library = calls_library || callee.is_in_library();
                if (callee.own && callee.own.get().is_constructor()) {
                    callers_[number(callee.own)].push_back(number(method));
                }
            }
        }
        if (calls_library) {
            plan_.library_callers.push_back(number(method));
        }
        for (const auto callback : flow.callbacks) {
            whole(callback, SharedWork::Kind::Once).triggers.push_back(number(method));
        }
        for (const auto& [line, place] : flow.guarded) {
            const auto index =
                work_for(place.key, place.holder ? SharedWork::Kind::OnInstance : SharedWork::Kind::Once);
            auto& work = plan_.shared[index];
            if (place.holder && work.triggers.empty()) {
                work.is_in_value = place.holder.image().is_value_type(place.holder.row);
                work.constructors =
                    work.is_in_value ? holders_of(place.holder) : constructors_of(place.holder);
            }
            work.triggers.push_back(number(method));
            add_call(method, flow.lines[line], index);
        }
    }

    GuardFinder guards_;
    std::unordered_map<Hash, std::size_t> work_by_key_;
    std::unordered_map<Hash, MethodId> initializers_;
    std::unordered_multimap<Hash, TypeId> holders_;
    std::unordered_map<MethodNumber, std::vector<MethodNumber>> callers_;
};

}  // namespace

void plan_shared_work(Program& program, RecordingPlan& plan) {
    WorkPlanner(program, plan).add_work();
}

}  // namespace testtrace
