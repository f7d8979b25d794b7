#include "support/fields.h"

#include <algorithm>

namespace testtrace {
namespace {

std::string_view take_text(std::string_view& rest) {
    const auto text = rest.substr(0, rest.find('\0'));
    rest.remove_prefix(std::min(rest.size(), text.size() + 1));
    return text;
}

}  // namespace

std::string Fields::get(std::string_view name) const {
    const auto values = all(name);
    return values.empty() ? "" : values.front();
}

std::vector<std::string> Fields::all(std::string_view name) const {
    std::vector<std::string> values;
    for (std::string_view rest = bytes_; !rest.empty();) {
        const bool wanted = take_text(rest) == name;
        if (const auto value = take_text(rest); wanted) {
            values.emplace_back(value);
        }
    }
    return values;
}

Fields& Fields::add(std::string_view name, std::string_view value) {
    bytes_.append(name).append(1, '\0').append(value).append(1, '\0');
    return *this;
}

}  // namespace testtrace
