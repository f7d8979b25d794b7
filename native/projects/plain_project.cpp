// Takes a few properties of the outline where they are unconditional literals, and gives up at anything else
// that could bear on the answer.
#include "projects/plain_project.h"

#include <cstdlib>
#include <map>

#include "projects/outline.h"
#include "support/error.h"
#include "support/file_bytes.h"
#include "support/text.h"

namespace testtrace {
namespace {

bool is_read(std::string_view property) {
    return matches_any({"TargetFramework", "TargetFrameworks", "AssemblyName", "OutputType", "IsTestProject"},
                       property);
}

/// Whether the property moves the output or what restore writes, or is one of ours.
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
                        "MSBuildProjectExtensionsPath",
                        "IsTestingPlatformApplication",
                        "TestTrace*"},
                       property);
}

bool is_literal(std::string_view text) {
    return text.find_first_of("$@%*?") == std::string_view::npos;
}

class PlainReader {
public:
    PlainReader(Path file, BuildFiles& files) : file_(std::move(file)), folder_(file_.parent_path()) {
        check_surroundings();
        const auto outline = read_outline(to_text(file_), files);
        if (!outline.doubt.empty()) {
            throw Error(outline.doubt);
        }
        if (outline.sdks.size() != 1 ||
            !is_one_of(outline.sdks[0], {"Microsoft.NET.Sdk", "Microsoft.NET.Sdk.Web",
                                         "Microsoft.NET.Sdk.Razor", "Microsoft.NET.Sdk.Worker"})) {
            refuse(file_, "it is not built by the .NET SDK alone");
        }
        for (const auto& property : outline.assignments) {
            read_property(property);
        }
        for (const auto& item : outline.items) {
            read_item(to_path(item.file), item.node);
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

    void read_property(const Statement& property) {
        const auto node = property.node;
        const std::string_view name = node.name();
        // By the time of Directory.Build.targets the SDK has used the properties that are read here.
        const bool is_certain = property.is_certain && is_literal(node.child_value()) &&
                                (!property.is_late || get(name) == trim(node.child_value()));
        if (needs_evaluation(name) || (is_read(name) && !is_certain)) {
            refuse(to_path(property.file), "it sets " + std::string(name));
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
        return contains(read_file(folder_ / "obj" / (file_.filename() += ".nuget.g.props")), part);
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
    std::map<std::string, std::string> properties_;
    std::vector<Path> references_;
    std::map<std::string, std::string> run_properties_;
};

}  // namespace

std::vector<Project> read_plain_project(const Path& file, std::string_view configuration, BuildFiles& files) {
    return PlainReader(file, files).projects(configuration);
}

}  // namespace testtrace
