#include "support/posix/system.h"

#include <crt_externs.h>
#include <fcntl.h>
#include <libproc.h>
#include <sys/proc.h>
#include <unistd.h>

#include "support/environment.h"
#include "support/process_table.h"
#include "support/terminal.h"

namespace testtrace {

char** environment_block() {
    return *_NSGetEnviron();
}

bool open_pipe(std::array<int, 2>& ends) {
    return ::pipe(ends.data()) == 0 && ::fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           ::fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

// Orphans always go to launchd, so only their session tells whose they were.
void adopt_orphans() {}

Path own_program() {
    std::array<char, PROC_PIDPATHINFO_MAXSIZE> path{};
    if (::proc_pidpath(::getpid(), path.data(), path.size()) <= 0) {
        throw_system_error("cannot find the running program");
    }
    return path.data();
}

Path file_behind(std::FILE* stream) {
    std::array<char, MAXPATHLEN> path{};
    std::error_code unknown;
    return ::fcntl(::fileno(stream), F_GETPATH, path.data()) == 0 &&
                   is_regular_file(Path(path.data()), unknown)
               ? Path(path.data())
               : Path();
}

std::vector<ProcessEntry> process_table() {
    // With room for those that start between the two calls.
    std::vector<pid_t> ids(2 * static_cast<std::size_t>(std::max(::proc_listallpids(nullptr, 0), 0)));
    const int count = ::proc_listallpids(ids.data(), static_cast<int>(std::span(ids).size_bytes()));
    ids.resize(static_cast<std::size_t>(std::max(count, 0)));
    std::vector<ProcessEntry> table;
    for (const auto id : ids) {
        proc_bsdshortinfo info{};
        if (::proc_pidinfo(id, PROC_PIDT_SHORTBSDINFO, 0, &info, sizeof info) == sizeof info) {
            table.push_back({id, static_cast<int>(info.pbsi_ppid), info.pbsi_status == SZOMB});
        }
    }
    return table;
}

}  // namespace testtrace
