#include "image/proportion.h"

#include "image/il.h"

namespace testtrace {

void require_proportion(const Assembly& assembly) {
    constexpr std::uint64_t allowance = 256 << 20;
    constexpr std::uint64_t most_uses = 16;
    const auto& metadata = assembly.metadata();
    auto left = allowance + most_uses * assembly.bytes().size();
    const auto charge = [&](std::uint64_t bytes) {
        if (bytes > left) {
            metadata.fail("its rows refer to the same data too often");
        }
        left -= bytes;
    };
    for (const auto& [table, column] : {std::pair(Table::Field, 2U),
                                        {Table::MethodDef, 4},
                                        {Table::MemberRef, 2},
                                        {Table::Constant, 2},
                                        {Table::CustomAttribute, 2},
                                        {Table::StandAloneSig, 0},
                                        {Table::Property, 2},
                                        {Table::TypeSpec, 0},
                                        {Table::MethodSpec, 1}}) {
        for (const Row row : metadata.rows(table)) {
            charge(metadata.blob({table, row}, column).rest().size());
        }
    }
    for (const auto method : all<MethodDef>(metadata)) {
        if (method.has_il()) {
            const auto body = read_body(assembly, method);
            charge(body.code.rest().size() + body.clauses.size() * sizeof(ExceptionClause));
        }
    }
    for (const auto resource : all<ManifestResource>(metadata)) {
        charge(resource.is_embedded() ? assembly.content(resource).size() : 0);
    }
}

}  // namespace testtrace
