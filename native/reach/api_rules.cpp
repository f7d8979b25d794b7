#include "reach/api_rules.h"

#include "build/runner_files.h"
#include "support/text.h"

namespace testtrace {
namespace {

bool holds(ApiRule::When when, std::optional<Cursor> signature) {
    if (when == ApiRule::Always || !signature) {
        return when == ApiRule::Always;
    }
    const auto header = read_header(*signature);
    if (when == ApiRule::TakesNothing) {
        return header.parameters() == 0;
    }
    for (auto count = header.parameters(); count > 0; --count) {
        skip_type(*signature);
        if (Element{signature->peek()} == Element::String) {
            return true;
        }
    }
    return false;
}

}  // namespace

bool is_base_library(std::string_view assembly) {
    return matches_any_word(
        "System System.* mscorlib netstandard Microsoft.CSharp Microsoft.VisualBasic* Microsoft.Win32.* "
        "Microsoft.Bcl.*",
        assembly);
}

const ApiRules::RuleList& ApiRules::rules_in(std::span<const ApiRule> table, std::string_view scope) {
    const bool is_base = table.data() == base_library_rules().data();
    const auto [place, is_new] = by_scope_.try_emplace(std::string(scope).append(is_base ? "." : ""));
    if (is_new) {
        for (const auto& rule : table) {
            if (matches_any_word(rule.scope, scope)) {
                place->second.push_back(&rule);
            }
        }
    }
    return place->second;
}

const ApiRules::RuleList& ApiRules::rules_for(Unit& from, Token type, const Unit& home) {
    const auto named = from.image->named_type(type);
    const auto [place, is_new] = by_type_.try_emplace(combine(from.keys->type(named), home.index));
    if (!is_new) {
        return place->second;
    }
    // A nested type goes by the type around it.
    const auto full_name = from.image->full_name(named);
    const auto outermost = std::string_view(full_name).substr(0, full_name.find('+'));
    const auto dot = outermost.rfind('.');
    const bool is_base = is_base_library(home.name);
    const auto& candidates = is_base ? rules_in(base_library_rules(), outermost.substr(0, dot))
                                     : rules_in(named_library_rules(), home.name);
    for (const auto* rule : candidates) {
        if (matches_any_word(rule->types, is_base ? outermost.substr(dot + 1) : outermost)) {
            place->second.push_back(rule);
        }
    }
    return place->second;
}

std::optional<Powers> ApiRules::find(Unit& from, Token type, const Unit& home, std::string_view member,
                                     std::optional<Cursor> signature) {
    for (const auto* rule : rules_for(from, type, home)) {
        if (matches_any_word(rule->members, member) && holds(rule->when, signature)) {
            return rule->powers;
        }
    }
    // A runner reflects over the tests, and discovery accounts for that.
    return is_runner_assembly(home.name) ? std::optional(powers::none) : std::nullopt;
}

}  // namespace testtrace
