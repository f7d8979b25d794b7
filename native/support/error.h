#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

namespace testtrace {

/// Its message names the file and the offset, where they are known, and the reason.
class Error : public std::runtime_error {
public:
    explicit Error(const std::string& reason) : std::runtime_error(reason) {}
    Error(std::string_view file, std::string_view reason)
        : Error(std::string(file).append(": ").append(reason)) {}
    Error(std::string_view file, std::size_t offset, std::string_view reason)
        : Error(std::string(file) + " at offset " + std::to_string(offset), reason) {}
};

/// A mistake in what the user typed. It ends the command or the build, where other failures run every test.
class UsageError : public Error {
public:
    using Error::Error;
};

}  // namespace testtrace
