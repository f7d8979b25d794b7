// The powers of members outside own code, as far as tables give them.
#pragma once

#include <optional>
#include <span>

#include "link/program.h"
#include "reach/powers.h"

namespace testtrace {

/// Each text is a list of wildcards with spaces between them. The first rule that fits a member decides.
struct ApiRule {
    enum When : std::uint8_t { Always, TakesString, TakesNothing };

    std::string_view scope;  ///< Namespaces of the base library, or else assemblies.
    std::string_view types;  ///< Without a namespace in the base library, and with it elsewhere.
    std::string_view members;

    /// Nothing leaves the member to the general rule: what the references of its assembly show.
    std::optional<Powers> powers;
    When when = Always;
};

std::span<const ApiRule> base_library_rules();
std::span<const ApiRule> named_library_rules();

/// Remembers which rules can apply to each type. Not for use by two threads at once.
class ApiRules {
public:
    /// For a member of `type`, which `from` names and `home` holds. `signature` may be left out. Returns
    /// nothing where no rule fits.
    std::optional<Powers> find(Unit& from, Token type, const Unit& home, std::string_view member,
                               std::optional<Cursor> signature);

private:
    using RuleList = std::vector<const ApiRule*>;

    const RuleList& rules_for(Unit& from, Token type, const Unit& home);
    const RuleList& rules_in(std::span<const ApiRule> table, std::string_view scope);

    std::unordered_map<Hash, RuleList> by_type_;  ///< By its key and its home.
    std::unordered_map<std::string, RuleList> by_scope_;
};

/// Whether this is the name of an assembly of the base library, or of a package that extends it.
bool is_base_library(std::string_view assembly);

}  // namespace testtrace
