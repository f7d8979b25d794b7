#pragma once

#include "support/environment.h"

namespace testtrace {

/// The command that has puppet.cpp play a part.
/// TESTTRACE_EMULATOR names what starts programs of this platform.
inline std::vector<std::string> puppet(const std::vector<std::string>& part) {
    std::vector command{to_text(own_program().replace_filename(program_file("puppet")))};
    if (const auto emulator = environment_variable("TESTTRACE_EMULATOR")) {
        command.insert(command.begin(), *emulator);
    }
    command.insert(command.end(), part.begin(), part.end());
    return command;
}

}  // namespace testtrace
