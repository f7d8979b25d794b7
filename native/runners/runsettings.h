// Runsettings files: the one place where VSTest, MSTest and NUnit take a filter of any length.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "select/selection.h"
#include "support/files.h"

namespace pugi {
class xml_document;  // NOLINT(readability-identifier-naming)
}

namespace testtrace {

/// A runsettings document. A key is a section and a setting, as in `RunConfiguration/TestCaseFilter`.
class RunSettings {
public:
    RunSettings();
    /// Throws Error, which names `origin`, unless `xml` is a runsettings document.
    RunSettings(std::string_view xml, std::string_view origin);
    RunSettings(RunSettings&&) noexcept;
    RunSettings& operator=(RunSettings&&) noexcept;
    ~RunSettings();

    /// The trimmed value. Empty for a setting that is absent.
    [[nodiscard]] std::string get(std::string_view key) const;
    void set(std::string_view key, const std::string& value);

    /// The names and values of the elements just below `key`.
    [[nodiscard]] std::vector<std::pair<std::string, std::string>> entries(std::string_view key) const;

    /// Applies an argument that follows `--` in `dotnet test`. Throws UsageError if it is malformed.
    void apply_override(std::string_view text);

    /// `type` is assembly-qualified. The logger gets `output` as its parameter `File`.
    void add_logger(const char* type, const Path& assembly, const Path& output);

    /// VSTest resolves a few paths against the settings file's folder. This keeps their meaning in a copy.
    void anchor_paths(const Path& folder);

    [[nodiscard]] std::string text() const;

private:
    std::unique_ptr<pugi::xml_document> document_;
};

inline constexpr std::string_view test_case_filter_key = "RunConfiguration/TestCaseFilter";
inline constexpr std::string_view nunit_where_key = "NUnit/Where";

/// Empty settings for an empty path. Throws Error if the file cannot be read.
RunSettings read_settings(const Path& file);

/// Above a number of matches, NUnit's adapter runs every test, yet reports only those that match.
void lift_nunit_limit(RunSettings& settings);

/// The condition by which the user narrows a run. `option` is the value of their `--filter`, if any.
std::string user_filter(const RunSettings& settings, std::string_view option);

/// Adds conditions that leave out the tests that are not selected, and keeps the user's own.
void leave_out_tests(RunSettings& settings, std::span<const TestChoice> tests, std::string_view option);

/// The text of a runsettings file under which the selected tests of an assembly run.
std::string runsettings_for(const TestAssembly& assembly);

}  // namespace testtrace
