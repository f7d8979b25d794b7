#include "runners/runsettings.h"

#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "runners/nunit_where.h"
#include "runners/plan.h"
#include "runners/vstest_filter.h"
#include "support/error.h"
#include "support/file_bytes.h"
#include "support/text.h"

namespace testtrace {
namespace {

pugi::xml_node find_or_add(pugi::xml_document& document, std::string_view key) {
    auto node = document.document_element();
    for (const auto step : split(key, "/")) {
        const std::string name(step);
        const auto child = node.child(name.c_str());
        node = child.empty() ? node.append_child(name.c_str()) : child;
    }
    return node;
}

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
    auto node = find_or_add(*document_, key);
    node.remove_children();
    node.text().set(value.c_str());
}

std::vector<std::pair<std::string, std::string>> RunSettings::entries(std::string_view key) const {
    std::vector<std::pair<std::string, std::string>> found;
    for (const auto entry : document_->document_element().first_element_by_path(std::string(key).c_str())) {
        if (entry.type() == pugi::node_element) {
            found.emplace_back(entry.name(), entry.child_value());
        }
    }
    return found;
}

void RunSettings::apply_override(std::string_view text) {
    if (matches_wildcard("TestRunParameters.Parameter(*name*=*\"*\"*,*value*=*\"*\"*)", text)) {
        const auto name_start = text.find('"') + 1;
        const auto name_end = text.find('"', name_start);
        const auto value_start = text.find('"', name_end + 1) + 1;
        const std::string name(text.substr(name_start, name_end - name_start));
        auto list = find_or_add(*document_, "TestRunParameters");
        list.remove_child(list.find_child_by_attribute("name", name.c_str()));
        auto parameter = list.append_child("Parameter");
        parameter.append_attribute("name") = name.c_str();
        parameter.append_attribute("value") =
            std::string(text.substr(value_start, text.rfind('"') - value_start)).c_str();
        return;
    }
    const auto equals = text.find('=');
    std::string key(trim(text.substr(0, equals)));
    if (equals == std::string_view::npos || key.empty() || !is_plain_name(key)) {
        throw UsageError("a setting is written Section.Name=value, not " + std::string(text));
    }
    std::ranges::replace(key, '.', '/');
    set(key, std::string(text.substr(equals + 1)));
}

void RunSettings::add_logger(const char* type, const Path& assembly, const Path& output) {
    auto logger = find_or_add(*document_, "LoggerRunSettings/Loggers").append_child("Logger");
    logger.append_attribute("assemblyQualifiedName") = type;
    logger.append_attribute("codeBase") = to_text(assembly).c_str();
    logger.append_attribute("enabled") = true;
    logger.append_child("Configuration").append_child("File").text() = to_text(output).c_str();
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

RunSettings read_settings(const Path& file) {
    if (file.empty()) {
        return {};
    }
    RunSettings settings(read_file(file), to_text(file));
    settings.anchor_paths(file.parent_path());
    return settings;
}

void lift_nunit_limit(RunSettings& settings) {
    settings.set("NUnit/AssemblySelectLimit", "2147483647");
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
        lift_nunit_limit(settings);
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
