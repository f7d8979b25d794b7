#include "select/outcomes.h"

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

void Outcomes::add(std::string_view type, std::string_view method, Verdict verdict, double seconds) {
    auto& known = by_name_[key_of(type, method)];
    known = {std::max(known.verdict, verdict), known.seconds + seconds};
}

Outcomes::OfMethod Outcomes::of(const TestName& test) const {
    const auto found = by_name_.find(key_of(test.full_type(), test.method));
    if (found == by_name_.end()) {
        return {Verdict::Unknown};
    }
    const bool is_doubtful = is_spoiled_ || (is_cut_short_ && has_cases(test));
    return {std::max(found->second.verdict, is_doubtful ? Verdict::Unknown : Verdict::Passed),
            found->second.seconds};
}

}  // namespace testtrace
