#pragma once

#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>

#include "support/platform.h"

namespace testtrace {

/// Throws Error with `what` and the system's reason for the last call's failure.
[[noreturn]] void throw_system_error(const std::string& what);

/// The system's number for something that is open.
using Handle = std::conditional_t<on_windows, std::intptr_t, int>;

template <void (*Close)(Handle)>
class Owned {
public:
    explicit Owned(Handle number = -1) : number_(number) {}
    Owned(Owned&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Owned& operator=(Owned&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Owned() { close(); }

    /// Negative once it is closed, which `poll` takes as "skip this one".
    [[nodiscard]] Handle number() const { return number_; }
    [[nodiscard]] bool is_open() const { return number_ >= 0; }

    [[nodiscard]] Handle release() { return std::exchange(number_, -1); }

    void close() {
        if (is_open()) {
            Close(release());
        }
    }

private:
    Handle number_;
};

void close_descriptor(Handle handle);

/// An open file or pipe.
using Descriptor = Owned<close_descriptor>;

}  // namespace testtrace
