#include "link/dispatch.h"

#include <map>

#include "support/arena.h"
#include "support/text.h"

namespace testtrace {
namespace {

/// The methods of common interfaces of the base library, which is not there to be read.
std::optional<std::string_view> well_known_methods(TypeName type) {
    static const std::map<std::string_view, std::string_view> methods{
        {"IAsyncDisposable", "DisposeAsync"},
        {"IAsyncEnumerable`1", "GetAsyncEnumerator"},
        {"ICloneable", "Clone"},
        {"IComparable", "CompareTo"},
        {"IComparable`1", "CompareTo"},
        {"IComparer`1", "Compare"},
        {"IDisposable", "Dispose"},
        {"IEnumerable", "GetEnumerator"},
        {"IEnumerable`1", "GetEnumerator"},
        {"IEqualityComparer`1", "Equals GetHashCode"},
        {"IEquatable`1", "Equals"},
        {"IFormattable", "ToString"},
        {"INotifyPropertyChanged", "add_PropertyChanged remove_PropertyChanged"},
        {"IReadOnlyCollection`1", "get_Count"},
        {"IReadOnlyList`1", "get_Item"},
        {"IServiceProvider", "GetService"},
    };
    const auto found = methods.find(type.name);
    return type.name_space.starts_with("System") && found != methods.end() ? std::optional(found->second)
                                                                           : std::nullopt;
}

/// A type, with what its type parameters stand for as seen from the type whose table is being built.
struct Instance {
    TypeId type;
    std::vector<Hash> arguments;

    bool operator==(const Instance&) const = default;
};

class TableBuilder {
public:
    TableBuilder(Program& program, TypeId type) : program_(program) {
        std::pmr::vector<Instance> chain(&arena_);
        for (const auto one : program.ancestry(type)) {
            if (!one.is_own()) {
                break;
            }
            chain.push_back(chain.empty() ? Instance{one}
                                          : instance(chain.back(), chain.back().type.get().extends()));
        }
        for (const auto& one : chain | std::views::reverse) {
            add_virtual_methods(one);
            add_explicit_overrides(one.type);
        }
        for (const auto& one : chain) {
            add_interfaces(one, 0);
        }
    }

    std::vector<Dispatch> build() && {
        table_.reserve(2 * methods_.size() + explicit_.size());
        for (const auto& contract : interfaces_) {
            implement(contract);
        }
        for (const auto& [slot, body] : explicit_) {
            add(slot, final_body(body));
        }
        for (const auto& method : methods_) {
            const auto& slot = slots_[method.slot];
            add(method.id, slot.body);
            if (slot.is_foreign && method.id == slot.body) {
                add({}, slot.body);
            }
        }
        return std::move(table_);
    }

private:
    struct Slot {
        MethodId body;
        bool is_foreign = false;
    };
    struct Virtual {
        MethodId id;
        Hash signature;
        std::size_t slot;
    };

    Instance instance(const Instance& from, Token type) {
        auto& unit = *from.type.unit;
        return {program_.type(unit, type), unit.keys->arguments_of(type, from.arguments)};
    }

    static Hash signature_of(const Instance& type, MethodDef method) {
        return hash_of(method.name(), type.type.unit->keys->signature(method.signature(), type.arguments));
    }

    void add_virtual_methods(const Instance& type) {
        firsts_.push_back(methods_.size());
        for (const auto method : type.type.get().methods()) {
            if (!method.is_virtual() || method.is_static()) {
                continue;
            }
            const MethodId id{type.type.unit, method.row()};
            const Hash signature = signature_of(type, method);
            auto slot = slots_.size();
            // Type arguments can make two inherited methods look alike. An override then takes neither
            // slot from its holder, and counts as always called.
            if (const auto& alike = by_signature_[signature];
                !method.is_new_slot() && !alike.empty() && !is_ambiguous(alike)) {
                slot = methods_[alike.back()].slot;
            } else {
                slots_.push_back({.is_foreign = !method.is_new_slot()});
            }
            slots_[slot].body = id;
            by_signature_[signature].push_back(methods_.size());
            methods_.push_back({id, signature, slot});
        }
    }

    [[nodiscard]] bool is_ambiguous(std::span<const std::size_t> alike) const {
        return std::ranges::adjacent_find(alike, {}, [&](auto index) {
                   return std::pair(methods_[index].id.unit, owner_of(methods_[index].id).row);
               }) != alike.end();
    }

    Virtual* find(MethodId id) {
        auto rest = std::span(methods_);
        for (const auto first : firsts_ | std::views::reverse) {
            const auto own = rest.subspan(first);
            const auto found =
                std::ranges::lower_bound(own, id.row, {}, [](const Virtual& one) { return one.id.row; });
            if (found != own.end() && found->id == id) {
                return &*found;
            }
            rest = rest.first(first);
        }
        return nullptr;
    }

    MethodId final_body(MethodId method) {
        const auto* found = find(method);
        return found == nullptr ? method : slots_[found->slot].body;
    }

    void add_explicit_overrides(TypeId type) {
        for (const auto entry : rows_of<MethodImpl>(type.image().metadata(), type.token())) {
            const auto declared = program_.method(*type.unit, entry.declaration());
            const auto body = program_.method(*type.unit, entry.body());
            const auto* overridden = declared ? find(declared) : nullptr;
            const auto* overriding = find(body);
            if (overridden == nullptr || overriding == nullptr) {
                explicit_.push_back({declared ? declared : MethodId{}, body});
                continue;
            }
            // A covariant return: from here on the two slots are one.
            const auto old_slot = overridden->slot;
            const auto new_slot = overriding->slot;
            slots_[new_slot].is_foreign |= slots_[old_slot].is_foreign;
            for (auto& method : methods_) {
                method.slot = method.slot == old_slot ? new_slot : method.slot;
            }
        }
    }

    void add_interfaces(const Instance& type, int depth) {
        const auto& image = type.type.image();
        if (depth > nesting_limit) {
            image.metadata().fail("interfaces are nested too deeply");
        }
        for (const auto listed : rows_of<InterfaceImpl>(image.metadata(), type.type.token())) {
            const auto contract = instance(type, listed.type());
            if (!contract.type) {
                implement_unread(well_known_methods(image.type_name(listed.type())));
            } else if (std::ranges::find(interfaces_, contract) == interfaces_.end()) {
                interfaces_.push_back(contract);
                if (interfaces_.size() > most_interfaces) {
                    image.metadata().fail("a type has too many interfaces");
                }
                if (contract.type.is_own()) {
                    add_explicit_overrides(contract.type);
                }
                add_interfaces(contract, depth + 1);
            }
        }
    }

    /// Without a list of its methods, any public virtual method may implement an interface.
    void implement_unread(std::optional<std::string_view> names) {
        for (const auto& method : methods_) {
            if (const auto row = method.id.get();
                row.is_public() && (!names || matches_any_word(*names, row.name()))) {
                slots_[method.slot].is_foreign = true;
            }
        }
    }

    void implement(const Instance& contract) {
        for (const auto method : contract.type.get().methods()) {
            if (!method.is_virtual()) {
                continue;
            }
            const MethodId id{contract.type.unit, method.row()};
            const auto slot = id.is_own() ? id : MethodId{};
            bool implemented = false;
            for (const auto index : by_signature_[signature_of(contract, method)]) {
                if (methods_[index].id.get().is_public()) {
                    add(slot, slots_[methods_[index].slot].body);
                    implemented = true;
                }
            }
            // An explicit implementation for one instance of a generic interface says nothing of another.
            if (!implemented && !method.is_abstract() &&
                (!contract.arguments.empty() || std::ranges::count(explicit_, id, &Dispatch::slot) == 0)) {
                add(slot, id);
            }
        }
    }

    void add(MethodId slot, MethodId body) {
        if (body.is_own() && !body.get().is_abstract()) {
            table_.push_back({slot, body});
        }
    }

    Program& program_;
    Arena arena_;
    std::pmr::vector<Slot> slots_{&arena_};
    std::pmr::vector<Virtual> methods_{&arena_};
    /// Where those of each type start, which are in the order of their rows.
    std::pmr::vector<std::size_t> firsts_{&arena_};
    std::pmr::unordered_map<Hash, std::pmr::vector<std::size_t>> by_signature_{&arena_};
    std::pmr::vector<Dispatch> explicit_{&arena_};
    std::pmr::vector<Instance> interfaces_{&arena_};
    std::vector<Dispatch> table_;
};

}  // namespace

std::vector<Dispatch> dispatch_table(Program& program, TypeId type) {
    return TableBuilder(program, type).build();
}

bool may_hide_slot(Program& program, MethodId method) {
    const auto row = method.get();
    const auto chain = program.ancestry(owner_of(method));
    if (!row.is_virtual() || chain.front().get().is_interface() || chain.front().get().is_sealed()) {
        return false;
    }
    const auto unread_base = chain.back().image().type_name(chain.back().get().extends());
    const auto declares = [&](TypeId type) {
        return std::ranges::any_of(type.get().methods(), [&](auto one) { return one.name() == row.name(); });
    };
    return row.is_new_slot() && (unread_base != TypeName{"System", "Object"} ||
                                 is_one_of(row.name(), {"ToString", "Equals", "GetHashCode", "Finalize"}) ||
                                 std::any_of(chain.begin() + 1, chain.end(), declares));
}

}  // namespace testtrace
