#include "support/posix/system.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <fstream>
#include <sstream>

#include "support/environment.h"
#include "support/process_table.h"
#include "support/terminal.h"

namespace testtrace {

char** environment_block() {
    return environ;
}

bool open_pipe(std::array<int, 2>& ends) {
    return ::pipe2(ends.data(), O_CLOEXEC) == 0;
}

void adopt_orphans() {
    ::prctl(PR_SET_CHILD_SUBREAPER, 1);
}

Path own_program() {
    return std::filesystem::read_symlink("/proc/self/exe");
}

Path file_behind(std::FILE* stream) {
    const Path link = "/proc/self/fd/" + std::to_string(::fileno(stream));
    std::error_code unknown;
    return is_regular_file(link, unknown) ? canonical(link, unknown) : Path();
}

std::vector<ProcessEntry> process_table() {
    std::vector<ProcessEntry> table;
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator("/proc", unreadable)) {
        const auto name = entry.path().filename().string();
        if (name.find_first_not_of("0123456789") != std::string::npos) {
            continue;
        }
        // `id (name) state parent ...`, where the name may hold anything.
        std::string line;
        std::getline(std::ifstream(entry.path() / "stat"), line, '\0');
        char state = 'Z';
        int parent = 0;
        std::istringstream(line.substr(line.rfind(')') + 1)) >> state >> parent;
        table.push_back({std::stoi(name), parent, state == 'Z'});
    }
    return table;
}

}  // namespace testtrace
