// What code outside the solution can do to code inside it, other than call what it was handed.
//
// A test has a power when it can reach a call that has it. Powers are narrow and combine: listing properties
// reads metadata, and only with the power to invoke does it run getters.
#pragma once

#include <cstdint>
#include <string_view>

namespace testtrace {

enum class Power : std::uint8_t {
    // Getting hold of types. A type that a test names in `typeof` or as a type argument needs no power.
    Objects,     ///< Asks an object for its type.
    Delegates,   ///< Asks a delegate for its method.
    Stack,       ///< Asks which methods are running.
    Outers,      ///< Asks a type for the one around it.
    Assemblies,  ///< Asks for the assembly of a type, or of the running code.
    ListsTypes,
    LoadsApplication,  ///< Loads assemblies by name, but not those with tests.
    Loads,

    // Reading their metadata.
    Inspects,  ///< Any of the following.
    Attributes,
    Fields,
    Properties,
    Methods,
    Constructors,
    NamedMethods,  ///< Looks methods up by a literal name.
    StackText,     ///< Own code only: a library logs a stack trace, but does not act on it.

    // Running their members.
    Invokes,  ///< Whatever kind of member it can also list.
    RunsProperties,
    RunsMethods,
    RunsConstructors,
    Operators,
    Conventions,   ///< Runs methods that have an attribute, or a name such as `Parse`.
    Proxies,       ///< Derives from a type at run time.
    NewArguments,  ///< Runs the default constructor of a type argument.
    Instantiates,  ///< Makes a type argument of a type.

    /// We know nothing of its purpose, so it may take an interest in tests and in the compiler's types.
    Unfiltered,

    // Other inputs.
    Resources,
    Files,
    LibraryFiles,  ///< A package reads them, and may remember what it read for a later test.
    NativeFiles,   ///< Native code may read them, which no recording sees.
    FileHandles,   ///< Has a FileInfo or a DirectoryInfo, whose properties look at the disk.
    ListsFolders,  ///< Own code only: a library lists the folders that it is told to.
    NamesChangedFile,
    NamesChangedSource,
    LocatesCode,    ///< Has the path of an assembly.
    ReadsCodeFile,  ///< It may open that path, which a recording sees.
    ReadsCode,
    Native,
    OtherPrograms,  ///< Loads an assembly by its path.
    Processes,
    Versions,  ///< Reads the number of a version.
    Stamps,    ///< Own code only: reads all that a build stamps, such as the commit.

    Count,
};

inline constexpr auto power_count = static_cast<std::size_t>(Power::Count);

class Powers {
public:
    constexpr Powers() = default;
    constexpr Powers(Power power)
        : bits_(std::uint64_t{1} << static_cast<int>(power)) {}  // NOLINT(*-explicit-*)

    [[nodiscard]] constexpr bool has(Power power) const { return (bits_ & Powers(power).bits_) != 0; }
    [[nodiscard]] constexpr Powers with(Powers other) const { return Powers(bits_ | other.bits_); }
    [[nodiscard]] constexpr Powers without(Powers other) const { return Powers(bits_ & ~other.bits_); }
    constexpr bool operator==(const Powers&) const = default;

private:
    constexpr explicit Powers(std::uint64_t bits) : bits_(bits) {}

    std::uint64_t bits_ = 0;
};

constexpr Powers operator|(Powers one, Powers other) {
    return one.with(other);
}

constexpr Powers operator|(Power one, Power other) {
    return Powers(one).with(other);
}

namespace powers {

using enum Power;

inline constexpr Powers none;

/// Compares or prints objects member by member.
inline constexpr Powers reads_objects = Objects | Fields | RunsProperties | Attributes;
inline constexpr Powers serializes = reads_objects | RunsConstructors | Instantiates;
inline constexpr Powers finds_types = ListsTypes | Loads;
inline constexpr Powers reflects = serializes | RunsMethods | Proxies | Delegates | NewArguments;

/// A web or generic host, which finds the parts of an application by itself.
inline constexpr Powers hosts = reflects | ListsTypes | LoadsApplication | Resources | Files;

/// Of code that we cannot read and have no rule for.
inline constexpr Powers unknown = hosts | Stack | Assemblies | Loads | Unfiltered | Native;

/// What counts only where own code asks for it.
inline constexpr Powers own_only = ListsFolders | StackText | Versions | Stamps;

}  // namespace powers

struct PowerText {
    std::string_view widening;  ///< The kind of widening, by which users see its cost.
    std::string_view phrase;    ///< For a chain.
};

PowerText describe(Power power);

}  // namespace testtrace
