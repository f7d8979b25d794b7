#include "runners/runsettings.h"

#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "runners/nunit_where.h"
#include "runners/plan.h"
#include "runners/vstest_filter.h"
#include "support/error.h"
#include "support/text.h"

namespace testtrace {
namespace {

void add_condition(RunSettings& settings, std::string_view key, std::string_view joiner,
                   const std::string& condition) {
    if (!condition.empty()) {
        const auto theirs = settings.get(key);
        settings.set(key, theirs.empty() ? condition : fmt::format("({}){}({})", theirs, joiner, condition));
    }
}

}  // namespace

RunSettings::RunSettings() : RunSettings("<RunSettings />", "") {}

RunSettings::RunSettings(std::string_view xml, std::string_view origin)
    : document_(std::make_unique<pugi::xml_document>()) {
    const auto parsed =
        document_->load_buffer(xml.data(), xml.size(), pugi::parse_default | pugi::parse_ws_pcdata_single);
    if (!parsed) {
        throw Error(origin, static_cast<std::size_t>(parsed.offset), parsed.description());
    }
    if (std::string_view(document_->document_element().name()) != "RunSettings") {
        throw Error(origin, "its root element is not RunSettings");
    }
}

RunSettings::RunSettings(RunSettings&&) noexcept = default;
RunSettings& RunSettings::operator=(RunSettings&&) noexcept = default;
RunSettings::~RunSettings() = default;

std::string RunSettings::get(std::string_view key) const {
    // A comment or a CDATA section splits a value into several nodes.
    std::string value;
    for (const auto part : document_->document_element().first_element_by_path(std::string(key).c_str())) {
        value += part.value();
    }
    return std::string(trim(value));
}

void RunSettings::set(std::string_view key, const std::string& value) {
    auto node = document_->document_element();
    for (const auto step : split(key, "/")) {
        const std::string name(step);
        const auto child = node.child(name.c_str());
        node = child.empty() ? node.append_child(name.c_str()) : child;
    }
    node.remove_children();
    node.text().set(value.c_str());
}

void RunSettings::anchor_paths(const Path& folder) {
    for (const auto* key :
         {"RunConfiguration/ResultsDirectory", "RunConfiguration/DotNetHostPath", "MSTest/SettingsFile"}) {
        // A leading %VARIABLE% stands for a root of its own.
        if (const auto value = get(key); !value.empty() && !value.starts_with('%')) {
            set(key, to_text(folder / to_path(value)));
        }
    }
}

std::string RunSettings::text() const {
    std::ostringstream stream;
    document_->save(stream, "  ", pugi::format_default, pugi::encoding_utf8);
    return stream.str();
}

std::string user_filter(const RunSettings& settings, std::string_view option) {
    const auto in_file = settings.get(test_case_filter_key);
    if (in_file.empty()) {
        return option.empty() ? settings.get(nunit_where_key) : std::string(option);
    }
    return option.empty() ? in_file : fmt::format("({})&({})", in_file, option);
}

void leave_out_tests(RunSettings& settings, std::span<const TestChoice> tests, std::string_view option) {
    const bool unfiltered = user_filter(settings, option).empty();
    const bool nunit = uses_framework(tests, Framework::NUnit);
    const bool nunit_only =
        std::ranges::all_of(tests, [](const auto& test) { return test.name.framework == Framework::NUnit; });

    // NUnit ignores `Where` once there is a test case filter, so ours must be of the same kind as the user's.
    const bool has_test_case_filter = !option.empty() || !settings.get(test_case_filter_key).empty();
    if (nunit && !has_test_case_filter && (nunit_only || !unfiltered)) {
        add_condition(settings, nunit_where_key, " and ", nunit_exclusion(tests));
    } else {
        add_condition(settings, test_case_filter_key, "&", vstest_exclusion_filter(tests));
    }

    if (nunit) {
        // Above this limit the adapter runs every test, yet reports only those that match.
        settings.set("NUnit/AssemblySelectLimit", "2147483647");
        if (unfiltered) {
            // Single cases of a method can be explicit too.
            settings.set("NUnit/ExplicitMode", "None");
        }
    }
    // The user's filter and ours may have no test in common, and that is no fault.
    constexpr std::string_view no_tests_key = "RunConfiguration/TreatNoTestsAsError";
    if (!unfiltered && !settings.get(no_tests_key).empty()) {
        settings.set(no_tests_key, "false");
    }
}

std::string runsettings_for(const TestAssembly& assembly) {
    RunSettings settings;
    leave_out_tests(settings, assembly.tests, "");
    return settings.text();
}

}  // namespace testtrace
