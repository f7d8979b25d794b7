#include "support/environment.h"

#include "support/platform.h"
#include "support/text.h"

namespace testtrace {

std::vector<std::string> environment_with(const std::vector<std::string>& edits) {
    auto variables = environment_variables();
    for (const auto& edit : edits) {
        const auto name = edit.substr(0, edit.find('=')) + "=*";
        std::erase_if(variables, [&](const std::string& one) { return matches_wildcard(name, one); });
        if (contains(edit, "=")) {
            variables.push_back(edit);
        }
    }
    return variables;
}

Path find_program(const std::string& command) {
    auto file = to_path(matches_wildcard(program_file("*"), command) ? command : program_file(command));
    if (file.has_parent_path()) {
        return file;
    }
    const auto search_path = environment_variable("PATH").value_or("/usr/bin:/bin");
    for (const auto folder : split(search_path, path_list_separator)) {
        if (const auto candidate = to_path(folder) / file; can_execute(candidate)) {
            return absolute(candidate);
        }
    }
    return {};
}

}  // namespace testtrace
