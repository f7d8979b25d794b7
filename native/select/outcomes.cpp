#include "select/outcomes.h"

#include <optional>

namespace testtrace {
namespace {

/// Without arguments, type arguments and arities, and with dots before nested classes.
std::string plain_type(std::string_view type) {
    std::string plain;
    int depth = 0;
    bool in_arity = false;
    for (const char c : type) {
        in_arity = c == '`' || (in_arity && c >= '0' && c <= '9');
        depth += contains("([<", {&c, 1}) ? 1 : 0;
        if (depth == 0 && !in_arity) {
            plain += c == '+' ? '.' : c;
        }
        depth -= depth > 0 && contains(")]>", {&c, 1}) ? 1 : 0;
    }
    return plain;
}

std::string key_of(std::string_view type, std::string_view method) {
    // A name with other characters than C# allows may come in quotes.
    method.remove_prefix(method.starts_with('\'') ? 1 : 0);
    return plain_type(type).append(".").append(method.substr(0, method.find_first_of("(`<'")));
}

}  // namespace

void Outcomes::add(std::string_view type, std::string_view method, std::string_view path, Verdict verdict,
                   double seconds) {
    const auto plain = plain_type(path);
    const auto key = path.empty() ? key_of(type, method) : key_of(plain.substr(0, plain.rfind('.')), method);
    by_name_[key].add({verdict, seconds});
    if (key != key_of(type, method)) {
        by_declaring_type_[key_of(type, method)].add({verdict, seconds});
    }
}

Outcomes::OfMethod Outcomes::of(const TestName& test) const {
    const auto key = key_of(test.full_type(), test.method);
    std::optional<OfMethod> found;
    if (by_name_.contains(key)) {
        found = by_name_.at(key);
    }
    if (by_declaring_type_.contains(key) && (has_cases(test) || test.framework != Framework::NUnit)) {
        (found ? *found : found.emplace()).add(by_declaring_type_.at(key));
    }
    if (!found || is_spoiled_ || (is_cut_short_ && has_cases(test))) {
        (found ? *found : found.emplace()).add({Verdict::Unknown});
    }
    return *found;
}

}  // namespace testtrace
