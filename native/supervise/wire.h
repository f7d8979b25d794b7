// Reading the runners' JSON, in which a member may be absent or null alike.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace testtrace {

using Json = nlohmann::json;

/// Null if there is none, which is also an empty range.
inline const Json& member(const Json& object, const char* name) {
    static const Json null;
    const auto found = object.find(name);
    return found == object.end() ? null : *found;
}

inline std::string text_of(const Json& object, const char* name) {
    const auto& value = member(object, name);
    return value.is_string() ? value.get<std::string>() : "";
}

/// `Add` for ``Add`1(System.Int32)``.
inline std::string bare_method(const std::string& signature) {
    // A name with other characters than C# allows comes in quotes.
    if (signature.starts_with('\'')) {
        return signature.substr(1, signature.find('\'', 1) - 1);
    }
    return signature.substr(0, signature.find_first_of("(`"));
}

}  // namespace testtrace
