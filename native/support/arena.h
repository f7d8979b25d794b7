#pragma once

#include <array>
#include <cstddef>
#include <memory_resource>

namespace testtrace {

/// Memory for short-lived containers. It comes from the object itself until that is used up, and nothing is
/// freed before the object is.
class Arena : public std::pmr::monotonic_buffer_resource {
public:
    // NOLINTNEXTLINE(*-member-init): clearing the bytes would cost more than most uses do.
    Arena() : monotonic_buffer_resource(&first_, sizeof first_) {}

private:
    std::array<std::byte, 0x1000> first_;
};

}  // namespace testtrace
