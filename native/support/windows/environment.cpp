#include "support/environment.h"

#include <corecrt_startup.h>

#include <algorithm>
#include <cstdlib>

#include "support/windows/win32.h"

namespace testtrace {

std::vector<std::string> program_arguments(int /*count*/, char** /*values*/) {
    _configure_wide_argv(_crt_argv_unexpanded_arguments);
    std::vector<std::string> arguments;
    std::transform(__wargv, __wargv + __argc, std::back_inserter(arguments), from_wide);
    return arguments;
}

std::optional<std::string> environment_variable(const std::string& name) {
    const auto wide_name = to_wide(name);
    std::wstring value(::GetEnvironmentVariableW(wide_name.c_str(), nullptr, 0), 0);
    if (value.empty()) {
        return std::nullopt;
    }
    ::GetEnvironmentVariableW(wide_name.c_str(), value.data(), static_cast<DWORD>(value.size()));
    return from_wide(value.c_str());
}

std::vector<std::string> environment_variables() {
    std::vector<std::string> variables;
    auto* block = ::GetEnvironmentStringsW();
    for (const auto* variable = block; *variable != 0; variable += std::wcslen(variable) + 1) {
        variables.push_back(from_wide(variable));
    }
    ::FreeEnvironmentStringsW(block);
    return variables;
}

bool can_execute(const Path& file) {
    std::error_code unknown;
    return is_regular_file(file, unknown);
}

Path own_program() {
    std::wstring file(longest_text, 0);
    file.resize(::GetModuleFileNameW(nullptr, file.data(), longest_text));
    return std::filesystem::canonical(file);
}

int own_process_id() {
    return static_cast<int>(::GetCurrentProcessId());
}

}  // namespace testtrace
