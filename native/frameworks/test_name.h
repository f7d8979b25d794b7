#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "support/text.h"

namespace testtrace {

enum class Framework : std::uint8_t { XunitV2, XunitV3, NUnit, MSTest, TUnit };

/// A test method as it runs in one concrete class, with all of its cases and overloads.
struct TestName {
    Framework framework{};
    std::string name_space;
    std::string type;    ///< As metadata spells it, without the namespace: ``Outer+Inner`1``.
    std::string method;  ///< As metadata spells it. In F# it may hold any character.

    bool parameterized = false;  ///< The method takes parameters or type parameters.
    bool explicit_only = false;  ///< It, or its class, runs only when asked for by name.

    /// NUnit may report the class under another name: it is generic, or has arguments, a source or a name.
    bool fixture_renamed = false;

    /// ``Namespace.Outer+Inner`1``
    [[nodiscard]] std::string full_type() const {
        return name_space.empty() ? type : name_space + "." + type;
    }
    /// ``Namespace.Outer+Inner`1.Method``
    [[nodiscard]] std::string full_name() const { return full_type() + "." + method; }

    /// Whether one of these wildcards fits the full name, with `+` or with `.` before a nested class.
    [[nodiscard]] bool matches(std::span<const std::string> wildcards) const {
        if (wildcards.empty()) {
            return false;
        }
        auto dotted = full_name();
        std::ranges::replace(dotted, '+', '.');
        return matches_any(wildcards, full_name()) || matches_any(wildcards, dotted);
    }
};

}  // namespace testtrace
