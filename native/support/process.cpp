#include "support/process.h"

#include "support/text.h"

namespace testtrace {

std::string ProcessResult::first_error() const {
    const auto text = output + errors;
    const auto lines = lines_of(text);
    const auto error =
        std::ranges::find_if(lines, [](std::string_view line) { return contains(line, "error "); });
    return lines.empty() ? "exit code " + std::to_string(status)
                         : std::string(error == lines.end() ? lines.front() : *error);
}

}  // namespace testtrace
