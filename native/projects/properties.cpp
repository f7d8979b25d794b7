#include "projects/properties.h"

#include "build/tree.h"
#include "projects/paths.h"
#include "support/environment.h"
#include "support/text.h"

namespace testtrace {
namespace {

constexpr std::size_t most_values = 32;
constexpr std::size_t most_length = 1 << 16;
constexpr std::size_t deepest_property = 32;
constexpr std::size_t longest_arguments = 4096;
constexpr auto npos = std::string_view::npos;

/// The first of `stops` that is in no quotes and no parentheses.
std::size_t find_outermost(std::string_view text, std::string_view stops) {
    std::size_t depth = 0;
    char quote = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (quote != 0) {
            quote = c == quote ? '\0' : quote;
        } else if (depth == 0 && stops.find(c) != npos) {
            return i;
        } else if (c == '\'' || c == '"' || c == '`') {
            quote = c;
        } else if (c == '(' || c == ')') {
            depth = c == '(' ? depth + 1 : depth - 1;
        }
    }
    return npos;
}

/// The arguments without their quotes, one on each line.
std::string argument_lines(std::string_view list) {
    std::string lines;
    while (!list.empty()) {
        const auto comma = find_outermost(list, ",");
        const auto argument = trim(list.substr(0, comma));
        const bool is_quoted = argument.size() > 1 && argument.find_first_of("'\"`") == 0;
        lines.append(is_quoted ? argument.substr(1, argument.size() - 2) : argument).append("\n");
        list.remove_prefix(comma == npos ? list.size() : comma + 1);
    }
    return lines;
}

void tidy(Values& values) {
    std::ranges::sort(values);
    values.erase(std::ranges::unique(values).begin(), values.end());
    if (values.size() > most_values ||
        std::ranges::any_of(values, [](const auto& value) { return value.size() > most_length; })) {
        values = {{mark::opaque}};
    }
}

bool names_place_outside(std::string_view property) {
    return matches_any({"*OutputPath", "OutDir", "PublishDir", "TargetDir", "TargetPath", "ArtifactsPath",
                        "MSBuild*Path*", "NuGetPackageRoot", "Pkg*", "VSToolsPath", "NetCoreRoot"},
                       property);
}

}  // namespace

Properties::Properties(std::string project, BuildFiles& files)
    : project_(std::move(project)), files_(&files) {}

Values Properties::expand(std::string_view text, std::string_view file) {
    Values results(1);
    while (!text.empty()) {
        const auto start = text.find("$(");
        if (start != npos && is_exhausted()) {
            return {{mark::opaque}};
        }
        const auto length = start == npos ? npos : find_outermost(text.substr(start + 2), ")");
        Values parts(1);
        if (length != npos) {
            const auto inner = trim(text.substr(start + 2, length));
            parts = inner.find_first_of("[.:(") == npos ? look_up(inner, file) : call(inner, file);
        } else if (start != npos) {
            parts = {{mark::opaque}};
        }
        Values longer;
        for (const auto& result : results) {
            for (const auto& part : parts) {
                longer.push_back(std::string(result).append(text.substr(0, start)).append(part));
                work_ += longer.back().size() + sizeof(std::string);
                if (longer.size() > 1 && is_exhausted()) {
                    return {{mark::opaque}};
                }
            }
        }
        results = std::move(longer);
        tidy(results);
        text.remove_prefix(length == npos ? text.size() : start + length + 3);
    }
    return results;
}

void Properties::assign(pugi::xml_node element, std::string_view file, bool is_certain) {
    const auto name = lower_case(element.name());
    // A comment cuts the text in two.
    std::string text;
    for (const auto part : element.children()) {
        text += part.value();
    }
    auto values = expand(trim(text), file);
    const auto condition = bare_condition(element);
    if (!is_certain || !condition.empty()) {
        auto earlier = is_exhausted() ? Values{{mark::opaque}} : get(name);
        for (const auto& value : earlier) {
            work_ += value.size();
        }
        if (earlier.empty()) {
            earlier = look_up(name, file);
            std::ranges::replace(earlier, std::string{mark::unset}, std::string());
        }
        // The usual way to write a default applies exactly where the property is empty.
        if (is_certain && condition == "$(" + name + ")==" && std::erase(earlier, "") == 0 &&
            std::ranges::all_of(earlier, is_known)) {
            values.clear();
        }
        values.insert(values.end(), earlier.begin(), earlier.end());
    }
    set(name, std::move(values));
}

void Properties::set(std::string_view name, Values values) {
    tidy(values);
    values_[lower_case(name)] = std::move(values);
}

Values Properties::get(std::string_view name) const {
    const auto found = values_.find(lower_case(name));
    return found == values_.end() ? Values() : found->second;
}

Values Properties::look_up(std::string_view name, std::string_view file) const {
    if (auto values = get(name); !values.empty()) {
        return values;
    }
    const auto lower = lower_case(name);
    const auto as_folder = [](std::string_view path) { return std::string(folder_of(path)) + "/"; };
    if (is_one_of(lower, {"msbuildthisfiledirectory", "projectdir"})) {
        return {as_folder(lower == "projectdir" ? project_ : file)};
    }
    for (const auto& [known, value] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
             {"msbuildprojectdirectory", folder_of(project_)},
             {"msbuildprojectfullpath", project_},
             {"msbuildprojectfile", file_name(project_)},
             {"msbuildprojectname", stem_of(project_)},
             {"assemblyname", stem_of(project_)},
             {"projectname", stem_of(project_)},
             {"msbuildthisfilefullpath", file},
             {"msbuildthisfile", file_name(file)},
             {"msbuildthisfilename", stem_of(file)},
             {"_directorybuildpropsfile", "Directory.Build.props"},
             {"_directorybuildtargetsfile", "Directory.Build.targets"}}) {
        if (lower == known) {
            return {std::string(value)};
        }
    }
    if (names_place_outside(name)) {
        return {{mark::outside}};
    }
    return {environment_variable(std::string(name)).value_or(std::string{mark::unset})};
}

Values Properties::call(std::string_view expression, std::string_view file) {
    const auto open = expression.find('(');
    const auto length = open == npos ? npos : find_outermost(expression.substr(open + 1), ")");
    if (length == npos || depth_ == deepest_property) {
        return {{mark::opaque}};
    }
    ++depth_;
    auto results = expand(argument_lines(expression.substr(open + 1, length)), file);
    --depth_;
    for (auto& lines : results) {
        const auto arguments = split(lines, "\n");
        const auto consulted = consulted_.size();
        if (!is_known(lines) || arguments.empty() || lines.size() > longest_arguments || is_exhausted()) {
            lines.assign(1, has_mark(lines, mark::outside) ? mark::outside : mark::opaque);
        } else {
            lines = apply(lower_case(trim(expression.substr(0, open))), arguments,
                          lower_case(expression.substr(open + length + 2)), file);
        }
        for (const auto& path : std::span(consulted_).subspan(consulted)) {
            work_ += path.size();
        }
    }
    return results;
}

/// `members` is what follows the call, such as `.fullname`.
std::string Properties::apply(std::string_view function, std::span<const std::string_view> arguments,
                              std::string_view members, std::string_view file) {
    const auto full = [&](std::string_view path) { return join_path(folder_of(project_), path); };
    const auto has_slash = [](std::string_view path) { return path.ends_with('/') || path.ends_with('\\'); };
    std::string combined;
    for (const auto argument : arguments) {
        const bool starts_anew = combined.empty() || argument.find_first_of("/\\") == 0;
        (starts_anew ? combined.erase() : combined.append("/")).append(argument);
    }
    if (function == "[system.io.directory]::getparent") {
        auto path = full(combined + (has_slash(combined) ? "" : "/.."));
        for (constexpr std::string_view up = ".parent"; members.starts_with(up);
             members.remove_prefix(up.size())) {
            path = join_path(path, "..");
        }
        return is_one_of(members, {"", ".fullname"}) ? path : std::string{mark::opaque};
    }
    if (!members.empty()) {
        function = {};
    }
    if (function == "[system.io.path]::combine") {
        return combined;
    }
    if (function == "[msbuild]::normalizepath" ||
        (function == "[system.io.path]::getfullpath" && arguments.size() == 1)) {
        return full(combined) + (has_slash(combined) ? "/" : "");
    }
    if (is_one_of(function, {"[msbuild]::normalizedirectory", "[msbuild]::ensuretrailingslash"})) {
        return full(combined) + "/";
    }
    if (function == "[msbuild]::getpathoffileabove") {
        return files_->find_above(full(arguments.size() > 1 ? arguments[1] : folder_of(file)), arguments[0],
                                  consulted_);
    }
    if (function == "[msbuild]::getdirectorynameoffileabove" && arguments.size() == 2) {
        const auto found = files_->find_above(full(arguments[0]), arguments[1], consulted_);
        return found.empty() ? found : found.substr(0, found.size() - arguments[1].size() - 1);
    }
    std::ranges::transform(arguments, std::back_inserter(consulted_), full);
    return {mark::opaque};
}

std::string bare_condition(pugi::xml_node element) {
    auto text = lower_case(element.attribute("Condition").value());
    std::erase_if(text, [](char c) { return contains("' \t\r\n", {&c, 1}); });
    return text;
}

}  // namespace testtrace
