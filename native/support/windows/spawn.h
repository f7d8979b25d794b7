// The system calls under process.h and child.h.
#pragma once

#include <array>
#include <optional>

#include "support/process.h"
#include "support/windows/win32.h"

namespace testtrace {

/// Windows cannot wait for an anonymous pipe, so its reader looks this often.
inline constexpr DWORD pipe_interval_ms = 10;

struct Pipe {
    Pipe();

    /// Appends what is there now. Returns whether that was anything.
    bool read_into(std::string& text) const;

    Descriptor reader;
    Descriptor writer;
};

/// Its processes are killed when it is closed, also by our death.
/// `limits` are further JOB_OBJECT_LIMIT flags.
Descriptor make_job(DWORD limits = 0);

struct Start {
    std::array<HANDLE, 3> streams{};  ///< Input, output and errors. Null for the null device.
    HANDLE job = nullptr;
    DWORD flags = 0;
};

/// Returns the process. Throws Error if it cannot be started.
Descriptor spawn(std::vector<std::string> command, const ProcessOptions& options, Start start);

/// The exit code, if the process ends in time.
std::optional<int> wait_for(const Descriptor& process, DWORD milliseconds);

}  // namespace testtrace
