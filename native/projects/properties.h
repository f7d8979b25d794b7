// The values that a property may have, over all conditions. This is no evaluator: it substitutes properties,
// knows the few functions with which projects build paths, and marks whatever else it meets.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "projects/build_files.h"

namespace testtrace {

/// Characters that XML cannot hold stand for the parts of a value that are not known.
namespace mark {
inline constexpr char unset = '\1';    ///< A property that no file of the project sets.
inline constexpr char opaque = '\2';   ///< What only MSBuild can work out.
inline constexpr char outside = '\3';  ///< A folder of the SDK, of a package or of the build's output.
inline constexpr std::string_view any = "\1\2\3";
}  // namespace mark

inline bool is_known(std::string_view value) {
    return value.find_first_of(mark::any) == std::string_view::npos;
}

inline bool has_mark(std::string_view value, char one) {
    return value.find(one) != std::string_view::npos;
}

/// One of these is the value.
using Values = std::vector<std::string>;

class Properties {
public:
    Properties(std::string project, BuildFiles& files);

    /// `text` as written in `file`.
    Values expand(std::string_view text, std::string_view file);

    /// Takes in a property element. Unless it is certain to apply, the earlier values remain possible.
    void assign(pugi::xml_node element, std::string_view file, bool is_certain);
    void set(std::string_view name, Values values);

    /// Empty if the project's files do not set it.
    [[nodiscard]] Values get(std::string_view name) const;
    /// By name in lower case.
    [[nodiscard]] const std::unordered_map<std::string, Values>& all() const { return values_; }

    /// The files that functions looked for, or may have read.
    [[nodiscard]] const std::vector<std::string>& consulted() const { return consulted_; }

    /// A few lines can make values without end. Past a fixed amount of text, all further ones are opaque.
    [[nodiscard]] bool is_exhausted() const { return work_ > most_work; }

private:
    static constexpr std::size_t most_work = 16 << 20;
    [[nodiscard]] Values look_up(std::string_view name, std::string_view file) const;
    Values call(std::string_view expression, std::string_view file);
    std::string apply(std::string_view function, std::span<const std::string_view> arguments,
                      std::string_view members, std::string_view file);

    std::string project_;
    BuildFiles* files_;
    std::unordered_map<std::string, Values> values_;
    std::vector<std::string> consulted_;
    std::size_t depth_ = 0;
    std::size_t work_ = 0;  ///< The bytes of all values that were made.
};

/// A condition without its spaces and quotes, in lower case: `$(os)==unix`.
std::string bare_condition(pugi::xml_node element);

}  // namespace testtrace
