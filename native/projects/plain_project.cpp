// This is no evaluator. It takes a few properties where they are unconditional literals, and gives up at
// anything else that could bear on the answer.
#include "projects/plain_project.h"

#include <cstdlib>
#include <map>
#include <set>

#include "projects/xml_file.h"
#include "support/text.h"

namespace testtrace {
namespace {

bool is_read(std::string_view property) {
    return matches_any({"TargetFramework", "TargetFrameworks", "AssemblyName", "OutputType", "IsTestProject"},
                       property);
}

/// Whether the property moves the output, changes what is imported, or is one of ours.
bool needs_evaluation(std::string_view property) {
    return matches_any({"OutputPath",
                        "BaseOutputPath",
                        "*IntermediateOutputPath",
                        "*OutputFolder",
                        "OutDir",
                        "Append*ToOutputPath",
                        "*Artifacts*",
                        "RuntimeIdentifier",
                        "SelfContained",
                        "Platform",
                        "PlatformName",
                        "Configuration",
                        "TargetName",
                        "TargetExt",
                        "TargetFileName",
                        "TargetDir",
                        "TargetPath",
                        "*Directory*Props*",
                        "*Directory*Targets*",
                        "Custom*Props",
                        "Custom*Targets",
                        "MSBuildProjectExtensionsPath",
                        "IsTestingPlatformApplication",
                        "TestTrace*"},
                       property);
}

bool is_literal(std::string_view text) {
    return text.find_first_of("$@%*?") == std::string_view::npos;
}

/// The file that an import names in one of the usual ways, or else nothing.
Path imported_file(const Path& folder, pugi::xml_node import) {
    constexpr std::string_view own_folder = "$(MSBuildThisFileDirectory)";
    std::string written = import.attribute("Project").value();
    if (import.first_attribute() != import.last_attribute()) {
        return {};  // It has a condition, or comes from an SDK.
    }
    if (written.starts_with(own_folder)) {
        written.replace(0, own_folder.size(), "./");
    }
    if (is_literal(written)) {
        return resolve_path(folder, written);
    }
    std::erase_if(written, [](char c) { return c == ' ' || c == '\'' || c == '/' || c == '\\'; });
    const bool is_next_above =
        written == "$([MSBuild]::GetPathOfFileAbove(Directory.Build.props,$(MSBuildThisFileDirectory)..))";
    return is_next_above ? find_above(folder.parent_path(), "Directory.Build.props") : Path();
}

class PlainReader {
public:
    explicit PlainReader(Path file) : file_(std::move(file)), folder_(file_.parent_path()) {
        check_surroundings();
        read(find_above(folder_, "Directory.Build.props"));
        read(find_above(folder_, "Directory.Packages.props"));
        read(file_);
        // By the time of the last import the SDK has used these properties.
        const auto settled = properties_;
        read(find_above(folder_, "Directory.Build.targets"));
        if (properties_ != settled) {
            refuse(file_, "Directory.Build.targets changes its output");
        }
    }

    [[nodiscard]] std::vector<Project> projects(std::string_view configuration) const {
        const auto name = get("AssemblyName").empty() ? to_text(file_.stem()) : get("AssemblyName");
        const auto frameworks = get(get("TargetFramework").empty() ? "TargetFrameworks" : "TargetFramework");
        const bool has_runner = runs_tests();
        std::vector<Project> projects;
        for (const auto framework : split(frameworks, ";")) {
            const auto target =
                folder_ / "bin" / to_path(configuration) / to_path(framework) / to_path(name + ".dll");
            // A package may have moved the output.
            if (has_runner && (framework.starts_with("netstandard") || !exists(target))) {
                refuse(file_, "its tests for " + std::string(framework) + " are not in the usual place");
            }
            projects.push_back({.file = file_,
                                .framework = std::string(framework),
                                .target = target,
                                .runs_tests = has_runner,
                                .references = references_,
                                .run_properties = run_properties_});
        }
        if (projects.empty()) {
            refuse(file_, "it names no target framework");
        }
        return projects;
    }

private:
    [[noreturn]] static void refuse(const Path& file, std::string_view reason) {
        throw Error(to_text(file), reason);
    }

    void check_surroundings() const {
        if (!matches_any({"*.csproj", "*.fsproj", "*.vbproj"}, to_text(file_))) {
            refuse(file_, "it is not a C#, F# or Visual Basic project");
        }
        for (const auto& other : {find_above(folder_, "Directory.Build.rsp"), Path(file_) += ".user"}) {
            if (exists(other)) {
                refuse(other, "it takes part in the build");
            }
        }
        for (const auto* name : {"OutputPath", "OutDir", "BaseOutputPath", "ArtifactsPath",
                                 "UseArtifactsOutput", "Platform", "RuntimeIdentifier", "TargetFramework"}) {
            if (std::getenv(name) != nullptr) {  // NOLINT(concurrency-mt-unsafe): nothing sets variables.
                refuse(file_, std::string("the environment sets ") + name);
            }
        }
    }

    void read(const Path& file) {
        // MSBuild too imports a file once only.
        if (file.empty() || !files_read_.insert(file).second) {
            return;
        }
        const auto document = read_xml(file);
        const auto root = document.child("Project");
        const std::string_view sdk = root.attribute("Sdk").value();
        if (file == file_ ? !is_one_of(sdk, {"Microsoft.NET.Sdk", "Microsoft.NET.Sdk.Web",
                                             "Microsoft.NET.Sdk.Razor", "Microsoft.NET.Sdk.Worker"})
                          : !sdk.empty()) {
            refuse(file, "it is not built by the .NET SDK alone");
        }
        for (const auto group : root.children()) {
            const std::string_view kind = group.name();
            if (const auto imported = kind == "Import" ? imported_file(file.parent_path(), group) : Path();
                !imported.empty()) {
                read(imported);
            } else if (!is_one_of(kind, {"PropertyGroup", "ItemGroup", "Target", "UsingTask",
                                         "ProjectExtensions"})) {
                refuse(file, "it has <" + std::string(kind) + ">");
            }
            for (const auto node : group.children()) {
                if (kind == "PropertyGroup") {
                    read_property(file, node);
                } else if (kind == "ItemGroup") {
                    read_item(file, node);
                }
            }
        }
    }

    void read_property(const Path& file, pugi::xml_node node) {
        const std::string_view name = node.name();
        const bool is_certain = !node.attribute("Condition") && !node.parent().attribute("Condition") &&
                                is_literal(node.child_value());
        if (needs_evaluation(name) || (is_read(name) && !is_certain)) {
            refuse(file, "it sets " + std::string(name));
        }
        if (matches_any(run_property_names, name)) {
            run_properties_.emplace(name, "");
        }
        if (is_read(name)) {
            properties_[lower_case(name)] = trim(node.child_value());
        }
    }

    /// A reference counts whatever its condition, and even if it is removed later.
    void read_item(const Path& file, pugi::xml_node node) {
        const std::string_view include = node.attribute("Include").value();
        const bool is_reference = matches_wildcard("ProjectReference", node.name());
        if (matches_wildcard("TestTrace*", node.name()) || (is_reference && !is_literal(include))) {
            refuse(file, "it has " + std::string(node.name()) + " items");
        }
        for (const auto path : split(is_reference ? include : "", ";")) {
            references_.push_back(resolve_path(folder_, path));
        }
    }

    /// Restore lists the build files of all packages here, and runners announce themselves through those.
    [[nodiscard]] bool imports(std::string_view part) const {
        return contains(MappedFile(folder_ / "obj" / (file_.filename() += ".nuget.g.props")).bytes(), part);
    }

    /// A test framework without a runner may be in a library of helpers, or in a project that needs none.
    [[nodiscard]] bool runs_tests() const {
        const auto declared = lower_case(get("IsTestProject"));
        const bool has_platform = imports("Microsoft.Testing.Platform");
        const bool has_runner = imports("Microsoft.NET.Test.Sdk.props") ||
                                (has_platform && lower_case(get("OutputType")) == "exe");
        const bool has_framework = has_platform || imports("xunit") || imports("nunit") || imports("mstest");
        if (has_runner ? declared == "false" : has_framework || declared == "true") {
            refuse(file_, "whether it runs tests depends on its packages");
        }
        return has_runner;
    }

    [[nodiscard]] std::string get(std::string_view name) const {
        const auto found = properties_.find(lower_case(name));
        return found == properties_.end() ? "" : found->second;
    }

    Path file_;
    Path folder_;
    std::set<Path> files_read_;
    std::map<std::string, std::string> properties_;
    std::vector<Path> references_;
    std::map<std::string, std::string> run_properties_;
};

}  // namespace

std::vector<Project> read_plain_project(const Path& file, std::string_view configuration) {
    return PlainReader(file).projects(configuration);
}

}  // namespace testtrace
