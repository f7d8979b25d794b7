#include <set>

#include "record/callee.h"
#include "record/planning.h"

namespace testtrace {
namespace {

class RootPlanner : Planning {
public:
    RootPlanner(Program& program, const Suite& suite, RecordingPlan& plan)
        : Planning(program, plan), suite_(suite) {}

    void add_roots() {
        for (const auto method : suite_.test_methods) {
            tests_.insert(method.is_own() ? number(method) : plan_.probes.method_count);
        }
        for (auto* unit : program_.own()) {
            const Token entry(unit->image->pe().entry_point());
            const bool has_tests =
                std::ranges::any_of(suite_.tests, [&](const Test& test) { return test.type.unit == unit; });
            if (entry.is(Table::MethodDef)) {
                root_accounts_[number({unit, entry.row()})] = ambient;
                if (!has_tests) {
                    add_probe({unit, entry.row()}, Probe::StartUp, ambient);
                }
            }
        }
        for (const auto& scope : suite_.scopes) {
            auto& roots = plan_.roots.emplace_back();
            for (const auto method : scope.methods | std::views::filter(&MethodId::is_own)) {
                add_root(method, roots);
                roots.methods.push_back(number(method));
            }
            for (const auto [unit, token] : scope.constructed) {
                for (const auto type :
                     program_.ancestry(program_.type(*unit, token)) | std::views::filter(&TypeId::is_own)) {
                    for (const auto method : methods_of(type)) {
                        if (method.get().is_constructor() ||
                            matches_any({"*Dispose", "*DisposeAsync", "*InitializeAsync"},
                                        method.get().name())) {
                            add_root(method, roots);
                        }
                    }
                }
            }
        }
    }

private:
    void add_root(MethodId method, RecordingPlan::Roots& roots) {
        if (!method.get().has_il()) {
            return;
        }
        const bool is_test = tests_.contains(number(method));
        const auto [place, is_new] = root_accounts_.try_emplace(number(method), plan_.probes.account_count);
        const Account account = place->second;
        (is_test ? roots.tests : roots.hooks).push_back(account);
        if (!is_new) {
            return;
        }
        ++plan_.probes.account_count;
        auto kind = is_test ? Probe::Test : Probe::Hook;
        if (const auto machine = state_machine_of(method);
            machine && method.image().has_attribute(method.token(), "IteratorStateMachineAttribute")) {
            add_probe(machine, Probe::Hook, account);
        } else if (machine && is_test) {
            for (const auto& line : lines_of(machine)) {
                if (line.is_call() &&
                    Callee(program_, *machine.unit, line).type.name == "AsyncVoidMethodBuilder" &&
                    Callee(program_, *machine.unit, line).name.starts_with("Set")) {
                    add_probe(machine, Probe::Completion, account, line.offset);
                    kind = Probe::AsyncVoidTest;
                }
            }
        }
        add_probe(method, kind, account);
    }

    const Suite& suite_;
    std::set<MethodNumber> tests_;
    std::unordered_map<MethodNumber, Account> root_accounts_;
};

}  // namespace

void plan_roots(Program& program, const Suite& suite, RecordingPlan& plan) {
    RootPlanner(program, suite, plan).add_roots();
}

}  // namespace testtrace
