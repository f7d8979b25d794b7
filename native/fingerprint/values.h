// Hashes of what code and attributes carry with them: operands, literals and arguments.
#pragma once

#include <unordered_map>

#include "fingerprint/keys.h"

namespace testtrace {

/// Hashes values without the tokens, versions and checkout paths in them. Not for use by two threads at once.
class Values {
public:
    explicit Values(Keys& keys);

    /// The instructions, locals and exception clauses of a method that has IL.
    Hash body(MethodDef method);

    /// The constructor and the arguments.
    Hash attribute(CustomAttribute attribute);

    /// The bytes that a field has in the image, such as those behind an array literal.
    Hash field_data(Field field);

private:
    Hash operand(Token token);
    Hash resolve(Token token);
    Hash literal(Token token);
    [[nodiscard]] Hash defining_assembly(Token type) const;

    Keys* keys_;
    const Assembly* assembly_;
    std::string_view anchor_;  ///< A file that moves with the checkout.
    std::array<std::vector<Hash>, table_count> operands_;
    std::unordered_map<Row, Hash> long_literals_;
    std::string scratch_;
};

}  // namespace testtrace
