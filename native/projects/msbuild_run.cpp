#include "projects/msbuild_run.h"

#include <fmt/format.h>

#include <charconv>

#include "projects/paths.h"
#include "support/error.h"
#include "support/text.h"

namespace testtrace {

std::string msbuild_escape(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        escaped += contains("%$@';,?*\"<>&=\n\r\t", {&c, 1}) ? fmt::format("%{:02X}", c) : std::string(1, c);
    }
    return escaped;
}

std::string msbuild_unescape(std::string_view text) {
    std::string plain(text);
    for (auto at = plain.find('%'); at != std::string::npos && at + 2 < plain.size();
         at = plain.find('%', at + 1)) {
        const char* digits = &plain[at + 1];
        if (unsigned char code = 0; std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2) {
            plain.replace(at, 3, 1, static_cast<char>(code));
        }
    }
    return plain;
}

void MSBuildRun::build(std::string_view driver, const Path& switches_of,
                       const std::vector<std::pair<std::string, std::string>>& properties,
                       const ProcessOptions& options) const {
    const auto project = folder() / "driver.proj";
    replace_file(project, driver);
    std::vector<std::string> command = {"dotnet", "msbuild"};
    if (const auto switches = find_above(switches_of, "Directory.Build.rsp"); !switches.empty()) {
        command.push_back("@" + to_text(switches));
    }
    command.insert(command.end(), {to_text(project), "-nologo", "-verbosity:quiet", "-maxcpucount:1",
                                   "-nodeReuse:false", "-terminalLogger:off"});
    for (const auto& [name, value] : properties) {
        command.push_back("-p:" + name + "=" + msbuild_escape(value));
    }
    if (const auto result = run_process(command, options); result.status != 0) {
        throw Error("MSBuild cannot read the projects: " + result.first_error());
    }
}

}  // namespace testtrace
