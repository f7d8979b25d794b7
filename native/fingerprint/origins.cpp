#include "fingerprint/origins.h"

#include <unordered_map>

#include "fingerprint/generated_names.h"
#include "image/il.h"
#include "support/bits.h"

namespace testtrace {
namespace {

/// Hands what was generated inside one type to the first of its methods that leads there.
class Claims {
public:
    Claims(const Assembly& assembly, std::vector<Origin>& origins) : assembly_(assembly), origins_(origins) {
        for (const auto type : all<TypeDef>(assembly.metadata())) {
            if (is_generated(type.name())) {
                generated_types_.add(type.row());
            }
        }
    }

    void settle(TypeDef type) {
        unclaimed_.clear();
        offer(type);
        for (const auto method : type.methods()) {
            if (!unclaimed_.empty() && !is_generated(method.name())) {
                follow(method.row());
            }
        }
    }

private:
    void offer(TypeDef type) {
        for (const auto method : type.methods()) {
            if (is_generated(method.name())) {
                unclaimed_.emplace(method.name(), method.token());
            }
        }
        for (const Row row : assembly_.nested(type.row())) {
            const auto inner = assembly_.type(row);
            if (!is_hidden(inner.name())) {
                continue;
            }
            // A type with no ordinal, such as `<>c`, serves all methods.
            if (stable_name(inner.name()) == inner.name()) {
                offer(inner);
            } else {
                unclaimed_.emplace(inner.name(), inner.token());
            }
        }
    }

    void follow(Row origin) {
        for (std::vector<Token> open{{Table::MethodDef, origin}}; !open.empty();) {
            const Token next = open.back();
            open.pop_back();
            if (next.is(Table::TypeDef)) {
                for (const auto method : assembly_.type(next.row()).methods()) {
                    open.push_back(method.token());
                }
                for (const Row row : assembly_.nested(next.row())) {
                    open.emplace_back(Table::TypeDef, row);
                }
            } else if (const auto method = assembly_.method(next.row()); method.has_il()) {
                each_token(
                    read_body(assembly_, method).code,
                    [&](const Instruction& one, const Cursor& /*from*/) { claim(one.token, origin, open); });
            }
        }
    }

    void claim(Token member, Row origin, std::vector<Token>& open) {
        const auto& metadata = assembly_.metadata();
        if (member.is(Table::MethodSpec)) {
            member = MethodSpec(metadata, member.row()).method();
        }
        if (!member.is(Table::MethodDef) && !member.is(Table::Field) && !member.is(Table::MemberRef)) {
            return;
        }
        const auto type = assembly_.named_type(assembly_.declaring_type(member));
        if (!type.is(Table::TypeDef)) {
            return;
        }
        auto found = generated_types_.has(type.row()) ? unclaimed_.find(assembly_.type(type.row()).name())
                                                      : unclaimed_.end();
        if (found == unclaimed_.end() && !member.is(Table::Field)) {
            const auto name = member.is(Table::MethodDef) ? assembly_.method(member.row()).name()
                                                          : MemberRef(metadata, member.row()).name();
            found = is_generated(name) ? unclaimed_.find(name) : found;
        }
        if (found != unclaimed_.end()) {
            origins_.push_back({found->second, origin});
            open.push_back(found->second);
            unclaimed_.erase(found);
        }
    }

    const Assembly& assembly_;
    std::vector<Origin>& origins_;
    Bits generated_types_;
    std::unordered_map<std::string_view, Token> unclaimed_;
};

}  // namespace

std::vector<Origin> find_origins(const Assembly& assembly) {
    std::vector<Origin> origins;
    Claims claims(assembly, origins);
    for (const auto type : all<TypeDef>(assembly.metadata())) {
        if (!is_hidden(type.name())) {
            claims.settle(type);
        }
    }
    return origins;
}

}  // namespace testtrace
