#include "reach/idioms.h"

#include "image/literal.h"
#include "support/text.h"

namespace testtrace {
namespace {

/// Some members of some types of the base library. Both are names with spaces between them.
struct Members {
    std::string_view types;
    std::string_view names;
};

constexpr Members get_location{"Assembly", "get_Location"};
constexpr Members get_name{"Assembly", "GetName"};
constexpr Members get_type{"Object Exception", "GetType"};
constexpr Members get_method{"Type TypeInfo", "GetMethod GetDeclaredMethod"};
constexpr Members bind_member{"Binder", "GetMember SetMember InvokeMember IsEvent"};

bool is_member(const Assembly& assembly, Token method, const Members& members) {
    if (!method.is(Table::MemberRef)) {
        return false;
    }
    const MemberRef member(assembly.metadata(), method.row());
    if (!matches_any_word(members.names, member.name())) {
        return false;
    }
    const auto type = assembly.type_name(member.parent());
    return matches_any({"System*", "Microsoft.CSharp.*"}, type.name_space) &&
           matches_any_word(members.types, type.name);
}

/// Whether an instruction is a part of arguments such as `BindingFlags.Static, null, [typeof(int)]`.
bool builds_constant(const Assembly& assembly, const Instruction& one) {
    return (one.op >= Op::Ldnull && one.op <= Op::LdcI4) || one.op == Op::Dup || one.op == Op::Newarr ||
           one.op == Op::StelemRef || one.op == Op::Ldtoken ||
           is_member(assembly, one.token, {"Type", "GetTypeFromHandle EmptyTypes"});
}

/// Reads a few instructions ahead.
class Lookahead {
public:
    Lookahead(const Assembly& assembly, Cursor code) : assembly_(assembly), code_(code) {}

    bool take_call(const Members& members) {
        return take_if([&](const Instruction& one) {
            return (one.op == Op::Call || one.op == Op::Callvirt) && is_member(assembly_, one.token, members);
        });
    }

    bool take_typeof() {
        return take_if([](const Instruction& one) { return one.op == Op::Ldtoken; }) &&
               take_call({"Type", "GetTypeFromHandle"});
    }

    bool take_type() { return take_call(get_type) || take_typeof(); }

    bool take_comparison() { return take_call({"Type", "op_Equality op_Inequality IsAssignableFrom"}); }

private:
    template <typename Predicate>
    bool take_if(Predicate fits) {
        auto rest = code_;
        const bool taken = !rest.done() && fits(read_instruction(rest));
        code_ = taken ? rest : code_;
        return taken;
    }

    const Assembly& assembly_;
    Cursor code_;
};

}  // namespace

bool starts_idiom(const Assembly& assembly, Token method) {
    return std::ranges::any_of(std::array{get_location, get_name, get_type, get_method, bind_member},
                               [&](const auto& members) { return is_member(assembly, method, members); });
}

bool opens_no_door(const Assembly& assembly, Cursor code) {
    Lookahead ahead(assembly, code);
    if (ahead.take_call(get_location)) {
        return ahead.take_call({"Path", "GetDirectoryName"});
    }
    if (ahead.take_call(get_name)) {
        return ahead.take_call({"AssemblyName", "get_Name"});
    }
    return ahead.take_type() &&
           (ahead.take_call({"Type MemberInfo Object",
                             "get_Name get_FullName get_Namespace ToString GetHashCode get_IsValueType"}) ||
            ahead.take_comparison() || (ahead.take_typeof() && ahead.take_comparison()));
}

std::optional<MemberNames> literal_member_names(const Assembly& assembly, std::span<const Instruction> code,
                                                std::size_t index) {
    const auto callee = code[index].token;
    if (is_member(assembly, callee, get_method)) {
        auto first = index;
        while (first > 0 && builds_constant(assembly, code[first - 1])) {
            --first;
        }
        // The receiver comes straight before the name, unless the name is one arm of a conditional.
        const auto loads_receiver = [](const Instruction& one) {
            return one.token || (one.op >= Op::Ldarg0 && one.op <= Op::Ldloc3) || one.op == Op::LdlocShort;
        };
        if (first >= 2 && code[first - 1].op == Op::Ldstr && loads_receiver(code[first - 2]) &&
            code[first].op != Op::StelemRef) {
            return MemberNames{{Literal(assembly, code[first - 1].token).utf8()},
                               Power::NamedMethods | Power::Unfiltered};
        }
    }
    // The compiler keeps each call site in a static field of its own, and takes the name from a literal.
    if (is_member(assembly, callee, bind_member) && index + 2 < code.size() &&
        code[index + 2].op == Op::Stsfld &&
        assembly.type_name(assembly.declaring_type(code[index + 2].token)).name.starts_with("<>o__")) {
        MemberNames found{
            {},
            Power::Objects | Power::NamedMethods | Power::Invokes | Power::Operators | Power::Instantiates};
        for (auto back = index; back > 0 && code[back].op != Op::Ldsfld; --back) {
            if (code[back].op == Op::Ldstr) {
                found.names.push_back(Literal(assembly, code[back].token).utf8());
            }
        }
        return found.names.empty() ? std::nullopt : std::optional(found);
    }
    return std::nullopt;
}

bool is_constrained_new(MethodId caller, Token instance) {
    const auto& metadata = caller.image().metadata();
    const MethodSpec call(metadata, instance.row());
    if (!is_member(caller.image(), call.method(), {"Activator", "CreateInstance"})) {
        return false;
    }
    auto arguments = call.arguments();
    read_header(arguments);
    const Element kind{arguments.u8()};
    // A package may call an override with type arguments of its own choice.
    if (kind != Element::TypeVariable && (kind != Element::MethodVariable || caller.get().is_virtual())) {
        return false;
    }
    // Parameters are stored in the order of their numbers (II.22.20).
    const auto declared = rows_of<GenericParam>(
        metadata, kind == Element::TypeVariable ? owner_of(caller).token() : caller.token());
    const auto number = read_compressed(arguments);
    return number < declared.size() && declared[number].has_default_constructor();
}

bool is_unchecked_cast(const Assembly& assembly, Token method) {
    return is_member(assembly, method, {"Unsafe", "As"});
}

bool is_record_contract(MethodId method) {
    return method.get().has_special_name() && method.get().is_named("get_EqualityContract") &&
           method.image().has_attribute(method.token(), "CompilerGeneratedAttribute");
}

bool is_runner_plumbing(TypeId type) {
    return matches_any({"TUnit.Generated*", "TestTrace.Hooks"}, name_space_of(type));
}

bool asks_to_be_constructed(TypeName contract) {
    return is_one_of(contract.name, {"IXunitSerializable", "ITypeMatcher"});
}

bool is_cast_target(TypeId type) {
    return type.get().is_interface() &&
           type.image().has_attribute(type.token(), "DynamicInterfaceCastableImplementationAttribute");
}

bool is_event_source(const std::vector<TypeId>& ancestry) {
    const auto last = ancestry.back();
    return last.image().type_name(last.get().extends()) ==
           TypeName{"System.Diagnostics.Tracing", "EventSource"};
}

bool has_custom_marshaller(MethodId method) {
    constexpr std::uint8_t custom_marshaller = 0x2C;
    return std::ranges::any_of(method.get().params(), [&](auto parameter) {
        return std::ranges::any_of(rows_of<FieldMarshal>(method.image().metadata(), parameter.token()),
                                   [](auto one) { return one.native_type().peek() == custom_marshaller; });
    });
}

bool is_assertion_failure(TypeName type) {
    return type.name.ends_with("Exception") &&
           (type.name_space == "Xunit.Sdk" || contains(type.name, "Assert"));
}

bool is_version_attribute(TypeName type) {
    return type.name_space == "System.Reflection" &&
           is_one_of(type.name, {"AssemblyInformationalVersionAttribute", "AssemblyFileVersionAttribute",
                                 "AssemblyMetadataAttribute"});
}

}  // namespace testtrace
