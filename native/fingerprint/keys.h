// A key names a type or a member in a way that survives a rebuild: by names and signatures, never by row.
//
// Generated names lose their ordinals, so two of them may coincide. They are told apart by the method that
// they were made for, and then by their order. Within one build no two types or members share a key, which is
// all that safety needs: if a number shifts, some code only looks changed.
#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "image/signature.h"
#include "support/hash.h"

namespace testtrace {

/// The keys of what a generic type's parameters stand for. Empty leaves them as they are.
using TypeArguments = std::span<const Hash>;

/// The key of a type that is not generated. `outer` is the key of the type around it, or 0.
inline Hash key_of_name(Hash outer, TypeName name) {
    return hash_of(name.name, hash_of(name.name_space, outer));
}

/// The namespace of a type, as its keys cover it.
std::string_view stable_name_space(TypeDef type);

/// Works keys out on demand and remembers them. Not for use by two threads at once.
class Keys {
public:
    explicit Keys(const Assembly& assembly) : assembly_(&assembly) {}

    /// Keys to compare with those of another build. They cost a pass over the IL that has generated parts.
    static Keys lasting(const Assembly& assembly);

    [[nodiscard]] const Assembly& assembly() const { return *assembly_; }

    /// Of a TypeDef, TypeRef or TypeSpec.
    Hash type(Token type, TypeArguments arguments = {});

    /// Of any signature but a TypeSpec's.
    Hash signature(Cursor signature, TypeArguments arguments = {});

    /// The keys of the arguments of a generic instance, and none for any other type.
    std::vector<Hash> arguments_of(Token type, TypeArguments arguments);

    /// Of a MethodDef, a Field or a MemberRef.
    Hash member(Token member);

private:
    struct Folder;

    Hash type_at_depth(Token type, TypeArguments arguments, int depth);
    Hash definition(Row type);
    void name_types_in(Row outer);
    void name_members(TypeDef type);
    [[nodiscard]] Hash origin(Token generated) const;
    Hash reference(MemberRef member);

    const Assembly* assembly_;

    std::unordered_map<std::uint32_t, Hash> origins_;
    std::size_t inner_spec_bytes_ = 0;
    std::vector<Hash> type_defs_;

    std::vector<Hash> type_refs_;
    std::vector<Hash> methods_;
    std::vector<Hash> fields_;
    std::vector<Hash> member_refs_;
};

}  // namespace testtrace
