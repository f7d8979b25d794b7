#pragma once

#include <vector>

namespace testtrace {

struct ProcessEntry {
    int id = 0;
    int parent = 0;
    bool is_dying = false;  ///< It has ended, and its parent has not taken note.
};

/// The processes of this machine.
std::vector<ProcessEntry> process_table();

/// The living processes whose parent is `process`.
inline std::vector<int> children_of(int process) {
    std::vector<int> children;
    for (const auto& entry : process_table()) {
        if (entry.parent == process && !entry.is_dying) {
            children.push_back(entry.id);
        }
    }
    return children;
}

/// Sends SIGABRT. Returns whether it did, which it never does on Windows.
bool send_abort(int process);

}  // namespace testtrace
