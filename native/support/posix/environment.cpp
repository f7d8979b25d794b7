#include "support/environment.h"

#include <unistd.h>

#include <cstdlib>

#include "support/posix/system.h"

namespace testtrace {

std::vector<std::string> program_arguments(int count, char** values) {
    return {values, values + count};
}

std::optional<std::string> environment_variable(const std::string& name) {
    const char* value = std::getenv(name.c_str());
    return value == nullptr ? std::nullopt : std::optional<std::string>(value);
}

std::vector<std::string> environment_variables() {
    std::vector<std::string> variables;
    for (char** variable = environment_block(); *variable != nullptr; ++variable) {
        variables.emplace_back(*variable);
    }
    return variables;
}

bool can_execute(const Path& file) {
    std::error_code unknown;
    return ::access(file.c_str(), X_OK) == 0 && is_regular_file(file, unknown);
}

int own_process_id() {
    return ::getpid();
}

}  // namespace testtrace
