#include "reach/idioms.h"

#include "support/text.h"

namespace testtrace {
namespace {

/// Reads a few instructions ahead.
class Lookahead {
public:
    Lookahead(const Assembly& assembly, std::span<const Instruction> code) : assembly_(assembly), code_(code) {}

    /// Takes a call of one of these members of one of these types of the base library.
    bool take_call(std::initializer_list<std::string_view> types, std::initializer_list<std::string_view> members) {
        if (code_.empty() || (code_[0].op != Op::Call && code_[0].op != Op::Callvirt) || !code_[0].token.is(Table::MemberRef)) {
            return false;
        }
        const MemberRef member(assembly_.metadata(), code_[0].token.row());
        if (!is_one_of(member.name(), members)) {
            return false;
        }
        const auto type = assembly_.type_name(member.parent());
        const bool taken = type.name_space.starts_with("System") && is_one_of(type.name, types);
        code_ = code_.subspan(taken ? 1 : 0);
        return taken;
    }

    bool take_typeof() {
        if (code_.empty() || code_[0].op != Op::Ldtoken) {
            return false;
        }
        code_ = code_.subspan(1);
        return take_call({"Type"}, {"GetTypeFromHandle"});
    }

    bool take_type() { return take_call({"Object", "Exception"}, {"GetType"}) || take_typeof(); }

    bool take_comparison() { return take_call({"Type"}, {"op_Equality", "op_Inequality", "IsAssignableFrom"}); }

private:
    const Assembly& assembly_;
    std::span<const Instruction> code_;
};

}  // namespace

bool opens_no_door(const Assembly& assembly, std::span<const Instruction> code) {
    Lookahead ahead(assembly, code);
    if (ahead.take_call({"Assembly"}, {"get_Location"})) {
        return ahead.take_call({"Path"}, {"GetDirectoryName"});
    }
    return ahead.take_type() &&
           (ahead.take_call({"Type", "MemberInfo", "Object"},
                            {"get_Name", "get_FullName", "get_Namespace", "ToString", "GetHashCode", "get_IsValueType"}) ||
            ahead.take_comparison() || (ahead.take_typeof() && ahead.take_comparison()));
}

bool is_record_contract(MethodId method) {
    return method.get().name() == "get_EqualityContract" &&
           method.image().has_attribute(method.token(), "CompilerGeneratedAttribute");
}

bool is_test_registry(TypeId type) {
    return name_space_of(type).starts_with("TUnit.Generated");
}

bool is_version_attribute(TypeName type) {
    return type.name_space == "System.Reflection" &&
           is_one_of(type.name, {"AssemblyInformationalVersionAttribute", "AssemblyFileVersionAttribute", "AssemblyMetadataAttribute"});
}

}  // namespace testtrace
