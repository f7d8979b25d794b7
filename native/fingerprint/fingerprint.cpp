#include "fingerprint/fingerprint.h"

#include <unordered_map>

#include "fingerprint/generated_names.h"
#include "fingerprint/values.h"
#include "image/attribute_value.h"
#include "image/proportion.h"
#include "support/text.h"

namespace testtrace {
namespace {

bool is_obeyed_by_runtime(TypeName attribute) {
    return attribute.name_space.starts_with("System.Runtime.InteropServices") ||
           is_one_of(attribute.name, {"ThreadStaticAttribute", "ContextStaticAttribute", "FlagsAttribute",
                                      "STAThreadAttribute", "InlineArrayAttribute", "IsByRefLikeAttribute",
                                      "FixedAddressValueTypeAttribute", "UnsafeAccessorAttribute",
                                      "UnsafeAccessorTypeAttribute", "PreserveBaseOverridesAttribute",
                                      "StackTraceHiddenAttribute", "DisableRuntimeMarshallingAttribute",
                                      "RuntimeCompatibilityAttribute", "NeutralResourcesLanguageAttribute"});
}

bool is_version_stamp(const Assembly& assembly, CustomAttribute attribute) {
    const auto name = assembly.attribute_name(attribute).name;
    if (name != "AssemblyMetadataAttribute") {
        return is_one_of(name, {"AssemblyInformationalVersionAttribute", "AssemblyFileVersionAttribute"});
    }
    const auto parts = decode_attribute(assembly, attribute);
    return parts && !parts->empty() &&
           matches_any({"*commit*", "*version*", "*revision*", "*branch*", "build*", "git*"},
                       parts->front().bytes);
}

/// `1.2.3` of `1.2.3-beta+f00d`. Nothing for a stamp that is not the product's version.
std::string_view version_number(const Assembly& assembly, CustomAttribute stamp) {
    const auto parts = decode_attribute(assembly, stamp);
    if (!parts || parts->size() != 1) {
        return {};
    }
    return parts->front().bytes.substr(0, parts->front().bytes.find_first_of("-+"));
}

/// The F# compiler embeds these for its own use, and they change with every edit.
bool is_for_compiler(std::string_view resource) {
    return resource.starts_with("FSharpSignature") || resource.starts_with("FSharpOptimization");
}

Hash shortened(Hash hash) {
    return hash & ((Hash{1} << 8 * short_hash_size) - 1);
}

class Printer {
public:
    explicit Printer(const Assembly& assembly)
        : assembly_(assembly),
          metadata_(assembly.metadata()),
          keys_(Keys::lasting(assembly)),
          values_(keys_) {}

    Fingerprint print() && {
        collect_notes();
        result_.types.reserve(metadata_.count(Table::TypeDef));
        result_.methods.reserve(metadata_.count(Table::MethodDef));
        for (const auto type : all<TypeDef>(metadata_)) {
            print_type(type);
        }
        print_assembly();
        return std::move(result_);
    }

private:
    /// What other tables say about a row.
    struct Notes {
        Hash obeyed = 0;
        Hash described = 0;
    };

    Notes& notes(Token token) {
        metadata_.check(token);
        auto& table = notes_.at(static_cast<std::size_t>(token.table()));
        if (table.empty()) {
            table.resize(metadata_.count(token.table()) + 1);
        }
        return table[token.row()];
    }

    void obey(Token owner, Hash hash) {
        auto& one = notes(owner);
        one = {combine(one.obeyed, hash), combine(one.described, hash)};
    }

    void describe(Token owner, Hash hash) { notes(owner).described = combine(notes(owner).described, hash); }

    bool is_obeyed(CustomAttribute attribute) {
        const auto [place, is_new] = obeyed_constructors_.try_emplace(attribute.constructor().value());
        if (is_new) {
            place->second = is_obeyed_by_runtime(assembly_.attribute_name(attribute));
        }
        return place->second;
    }

    /// Hands each row of a table to its owner. One pass is cheaper than a search for each owner.
    template <typename Handle, typename Function>
    void each_with_owner(Function function) {
        for (const auto row : all<Handle>(metadata_)) {
            function(metadata_.reference(row.token(), Handle::owner_column), row);
        }
    }

    void collect_notes() {
        each_with_owner<CustomAttribute>([&](Token owner, auto attribute) {
            const Hash hash = values_.attribute(attribute);
            if (owner.is(Table::Assembly) && is_version_stamp(assembly_, attribute)) {
                result_.whole.version = hash_all(result_.whole.version, version_number(assembly_, attribute));
                result_.whole.stamps = combine(result_.whole.stamps, hash);
            } else if (is_obeyed(attribute)) {
                obey(owner, hash);
            } else {
                describe(owner, hash);
            }
        });
        each_with_owner<Constant>(
            [&](Token owner, auto row) { describe(owner, hash_of(row.value().rest(), row.type())); });
        each_with_owner<FieldMarshal>(
            [&](Token owner, auto row) { obey(owner, hash_of(row.native_type().rest())); });
        each_with_owner<FieldLayout>([&](Token owner, auto row) { obey(owner, row.offset()); });
        each_with_owner<ClassLayout>(
            [&](Token owner, auto row) { obey(owner, combine(row.packing(), row.size())); });
        each_with_owner<ImplMap>(
            [&](Token owner, auto row) { obey(owner, hash_all(row.flags(), row.name(), row.library())); });
        each_with_owner<InterfaceImpl>([&](Token owner, auto row) { obey(owner, keys_.type(row.type())); });
        each_with_owner<MethodImpl>([&](Token owner, auto row) {
            obey(owner, combine(keys_.member(row.body()), keys_.member(row.declaration())));
        });
        each_with_owner<MethodSemantics>([&](Token owner, auto row) {
            describe(owner, keys_.member({Table::MethodDef, row.method()}));
        });
        each_with_owner<GenericParamConstraint>(
            [&](Token owner, auto row) { obey(owner, keys_.type(row.type())); });
        each_with_owner<GenericParam>([&](Token owner, auto row) {
            const auto [obeyed, described] = notes(row.token());
            // A type's name in print shows those of its parameters.
            obey(owner, hash_all(obeyed, row.flags(), owner.is(Table::TypeDef) ? row.name() : ""));
            describe(owner, hash_of(row.name(), described));
        });
    }

    void print_type(TypeDef type) {
        const auto [obeyed, described] = notes(type.token());
        constexpr std::uint32_t only_described = 0x2007;  // Visibility, and [Serializable].
        const Hash base = type.extends() ? keys_.type(type.extends()) : 0;
        TypePrint print{keys_.type(type.token()), hash_all(obeyed, type.flags() & ~only_described, base),
                        hash_all(described, type.flags(), base)};
        add_name(assembly_.full_name(type.token()));
        add_fields(type, print);
        for (const auto method : type.methods()) {
            add_method(method, print);
        }
        for (const auto property : assembly_.properties(type.row())) {
            print.description =
                hash_all(print.description, property.name(), keys_.signature(property.signature()),
                         notes(property.token()).described);
        }
        for (const auto event : assembly_.events(type.row())) {
            print.description = hash_all(print.description, event.name(), notes(event.token()).described);
        }
        for (const Row row : assembly_.nested(type.row())) {
            if (const auto name = assembly_.type(row).name(); !is_generated(name)) {
                print.description = hash_all(print.description, name);
            }
        }
        result_.types.push_back({shortened(print.key), shortened(print.shape), shortened(print.description),
                                 shortened(print.method_list), print.methods});
    }

    void add_fields(TypeDef type, TypePrint& print) {
        const bool is_enum = assembly_.is_enum(type.row());
        const bool has_layout = type.has_fixed_layout() || assembly_.is_value_type(type.row());
        // The data of literals belongs to the methods that use it.
        const bool holds_literals = is_generated(type.name());
        for (const auto field : type.fields()) {
            const auto [obeyed, described] = notes(field.token());
            const Hash declaration = combine(keys_.member(field.token()), field.flags());
            print.description = hash_all(print.description, declaration, described);
            if (is_enum) {
                for (const auto constant : rows_of<Constant>(metadata_, field.token())) {
                    print.shape = hash_all(print.shape, constant.value().rest());
                }
            }
            if (is_enum || obeyed != 0 ||
                (field.is_static() ? field.has_data() && !holds_literals : has_layout)) {
                print.shape = hash_all(print.shape, declaration, obeyed, values_.field_data(field));
            }
        }
    }

    void add_method(MethodDef method, TypePrint& type) {
        auto [obeyed, described] = notes(method.token());
        for (const auto parameter : method.params()) {
            const auto more = notes(parameter.token());
            described = hash_of(parameter.name(), combine(described ^ more.described, parameter.flags()));
            if (more.obeyed != 0 || method.is_native_import()) {
                obeyed = hash_all(obeyed, parameter.sequence(), parameter.flags(), more.obeyed);
            }
        }
        const Hash key = keys_.member(method.token());
        const Hash declaration = combine(key, method.flags() << 16 | method.implementation_flags());
        auto& list = method.is_plain() ? type.method_list : type.description;
        list = hash_all(list, declaration, described);
        const bool called_unnamed = method.is_virtual() || method.is_type_initializer() ||
                                    (method.is_constructor() && method.params().empty());
        // The flags decide which slot it fills, or who may construct. With other flags it is another method.
        const auto short_key = called_unnamed ? combine(key, method.flags()) | 1 : key & ~Hash{1};
        const Hash body = hash_all(declaration, obeyed, method.has_il() ? values_.body(method) : 0);
        result_.methods.push_back({static_cast<std::uint32_t>(short_key), shortened(body)});
        ++type.methods;
        add_name(method.name());
    }

    void add_name(std::string_view name) {
        result_.names.append(name.substr(0, name.find('\n'))).push_back('\n');
    }

    void print_assembly() {
        auto& whole = result_.whole;
        const auto definition = assembly_.definition();
        const auto own = notes(definition.token());
        const auto module = notes({Table::Module, 1});
        const Token entry(assembly_.pe().entry_point());
        whole.shape = hash_all(own.obeyed, module.obeyed, definition.name(), definition.public_key().rest(),
                               entry.is(Table::MethodDef) ? keys_.member(entry) : 0);
        whole.attributes = combine(own.described, module.described);
        for (const auto number : definition.version()) {
            whole.version = combine(whole.version, number);
        }
        // A sum does not depend on the order, which follows that of first use.
        for (const auto reference : all<AssemblyRef>(metadata_)) {
            whole.references += hash_of(reference.name());
        }
        for (const auto forwarded : all<ExportedType>(metadata_)) {
            whole.references += hash_all(0, forwarded.name_space(), forwarded.name());
        }
        for (const auto resource : all<ManifestResource>(metadata_)) {
            if (!is_for_compiler(resource.name())) {
                const auto content = resource.is_embedded() ? assembly_.content(resource) : "";
                whole.resources = hash_all(whole.resources, resource.name(), content);
            }
        }
    }

    const Assembly& assembly_;
    const Metadata& metadata_;
    Keys keys_;
    Values values_;
    std::array<std::vector<Notes>, table_count> notes_;
    std::unordered_map<std::uint32_t, bool> obeyed_constructors_;
    Fingerprint result_;
};

}  // namespace

Fingerprint fingerprint_of(const Assembly& assembly) {
    require_proportion(assembly);
    return Printer(assembly).print();
}

}  // namespace testtrace
