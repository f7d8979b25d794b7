#include "support/process.h"

#include <fmt/format.h>

#include "support/process_table.h"
#include "support/windows/spawn.h"

// It needs windows.h first.
#include <tlhelp32.h>

namespace testtrace {

ProcessResult run_process(const std::vector<std::string>& command, const ProcessOptions& options) {
    const Pipe output;
    const Pipe errors;
    const auto process =
        spawn(command, options, {{nullptr, handle_of(output.writer), handle_of(errors.writer)}});

    // This does not wait for the pipes to end,
    // since a build server that the program leaves may hold them open.
    ProcessResult result;
    std::optional<int> status;
    for (bool is_flowing = true; !status;) {
        status = wait_for(process, is_flowing ? 0 : pipe_interval_ms);
        is_flowing = output.read_into(result.output);
        is_flowing |= errors.read_into(result.errors);
    }
    while (output.read_into(result.output) || errors.read_into(result.errors)) {
    }
    result.status = *status;
    return result;
}

// No process can turn into another here. So this one stays, and takes the other along if it is killed.
void become(const std::vector<std::string>& command, const ProcessOptions& options) {
    ::SetConsoleCtrlHandler([](DWORD /*event*/) { return TRUE; }, TRUE);
    const auto job = make_job(JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK);
    const std::array streams{::GetStdHandle(STD_INPUT_HANDLE), ::GetStdHandle(STD_OUTPUT_HANDLE),
                             ::GetStdHandle(STD_ERROR_HANDLE)};
    std::exit(*wait_for(spawn(command, options, {streams, handle_of(job)}), INFINITE));
}

std::string cause_of_death(int status) {
    // An exception that nobody handles leaves its NTSTATUS. The exit code -1 has the same severity bits.
    const auto code = static_cast<DWORD>(status);
    return code >= 0x80000000 && code < 0xF0000000 ? fmt::format("exception 0x{:08X}", code) : "";
}

std::vector<ProcessEntry> process_table() {
    const auto snapshot = own(::CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0));
    std::vector<ProcessEntry> table;
    PROCESSENTRY32W entry{.dwSize = sizeof entry};
    for (auto found = ::Process32FirstW(handle_of(snapshot), &entry); found != 0;
         found = ::Process32NextW(handle_of(snapshot), &entry)) {
        // A console's host is a child of the process that asked for it, but none that this one started.
        if (std::wstring_view(entry.szExeFile) != L"conhost.exe") {
            table.push_back(
                {static_cast<int>(entry.th32ProcessID), static_cast<int>(entry.th32ParentProcessID)});
        }
    }
    return table;
}

bool send_abort(int /*process*/) {
    return false;
}

}  // namespace testtrace
