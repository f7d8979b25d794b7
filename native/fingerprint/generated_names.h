#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace testtrace {

/// Whether a compiler made up this name. Those of C# start with `<`; F# uses `@` and Visual Basic `$`.
inline bool is_generated(std::string_view name) {
    return name.starts_with('<') || std::ranges::any_of(name, [](char c) { return c == '@' || c == '$'; });
}

/// Whether a type of this name is the compiler's own plumbing, such as a closure or a state machine.
/// Anonymous and file-local types have generated names too, but the user's members.
bool is_hidden(std::string_view type);

/// A generated name without what depends on its neighbours or on the checkout: ordinals, line numbers and
/// the path hash of a file-local type. `<Sum>b__3_0` becomes `<Sum>b__`. Several may share the result.
std::string stable_name(std::string_view name);

/// Whether this static field only caches a delegate or a call site for the one method that reads it.
bool is_cache_field(std::string_view name);

}  // namespace testtrace
