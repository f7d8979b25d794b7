// What POSIX leaves to each system. The folders linux and macos supply it.
#pragma once

#include <array>

namespace testtrace {

char** environment_block();

/// Neither end survives an `exec`. Returns whether it worked.
bool open_pipe(std::array<int, 2>& ends);

/// Asks that orphans among our descendants become our children, where the system offers that.
void adopt_orphans();

}  // namespace testtrace
