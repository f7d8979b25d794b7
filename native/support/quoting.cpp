#include "support/quoting.h"

namespace testtrace {

std::string join_command_line(std::span<const std::string> arguments) {
    std::string line;
    for (const auto& argument : arguments) {
        line += line.empty() ? "\"" : " \"";
        std::size_t run = 0;
        for (const char c : argument) {
            line.append(c == '"' ? run + 1 : 0, '\\') += c;
            run = c == '\\' ? run + 1 : 0;
        }
        line.append(run, '\\') += '"';
    }
    return line;
}

}  // namespace testtrace
