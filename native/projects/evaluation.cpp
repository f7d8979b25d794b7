// `-getProperty` answers for one project and framework in each process, and knows nothing of how a solution
// maps configurations. So a target is added to every project instead, which is how NuGet's restore gathers
// its graph, and MSBuild runs it across the solution. Each evaluation leaves a file of `key=value` lines.
#include "projects/evaluation.h"

#include <fmt/format.h>

#include "projects/msbuild_run.h"
#include "projects/outline.h"
#include "support/file_bytes.h"
#include "support/text.h"

namespace testtrace {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view describe_targets = R"xml(<Project>
  <Target Name="_TestTraceAsk" DependsOnTargets="_TestTraceAskFrameworks;_TestTraceWriteFacts" />

  <Target Name="_TestTraceAskFrameworks" Condition="'$(IsCrossTargetingBuild)' == 'true'">
    <ItemGroup>
      <_TestTraceFramework Include="$(TargetFrameworks)" />
    </ItemGroup>
    <MSBuild Projects="$(MSBuildProjectFullPath)" Targets="_TestTraceAsk"
             Properties="TargetFramework=%(_TestTraceFramework.Identity)" />
  </Target>

  <Target Name="_TestTraceWriteFacts" Condition="'$(IsCrossTargetingBuild)' != 'true'">
    <ItemGroup>
      <_TestTraceFact Include="file=$(MSBuildProjectFullPath);framework=$(TargetFramework);target=$(TargetPath)" />
      <_TestTraceFact Include="test=$(IsTestProject);application=$(IsTestingPlatformApplication)" />
      <_TestTraceFact Include="output=$(OutputType);runtime=$(TargetFrameworkIdentifier)" />
      <_TestTraceFact Include="unrestored=" Condition="'$(UsingMicrosoftNETSdk)' == 'true' and !Exists('$(ProjectAssetsFile)')" />
      <_TestTraceFact Include="name=$(MSBuildProjectName);@(PackageReference->'name=%(Identity)')" />
      <_TestTraceFact Include="@(Reference->'assembly=%(Identity)')" />
      <_TestTraceFact Include="@(ProjectReference->'reference=%(FullPath)')" />
      <_TestTraceFact Include="@(TestTraceInput->'input=%(FullPath)|%(Tests)')" />
      <_TestTraceFact Include="@(TestTraceAlwaysRun->'always=%(Identity)')" />
      <_TestTraceFact Include="always=$([MSBuild]::Escape($(TestTraceAlwaysRun)))" />
      {}
    </ItemGroup>
    <WriteLinesToFile File="$(MSBuildThisFileDirectory)$([System.Guid]::NewGuid()).facts" Lines="@(_TestTraceFact)" />
    <MSBuild Projects="@(ProjectReference)" Targets="_TestTraceAsk" RemoveProperties="TargetFramework"
             SkipNonexistentProjects="true" SkipNonexistentTargets="true"
             Condition="'$(_TestTraceFollowReferences)' == 'true'" />
  </Target>
</Project>
)xml";

constexpr std::string_view driver_project = R"xml(<Project>
  <Target Name="Build">
    <MSBuild Projects="{}" Targets="_TestTraceAsk" />
  </Target>
</Project>
)xml";

Project read_facts(const Path& file) {
    const auto content = read_file(file);
    const auto lines = lines_of(content);
    Project project;
    bool refers_to_framework = false;
    for (const auto line : lines) {
        const auto key = line.substr(0, line.find('='));
        const auto value = line.substr(std::min(key.size() + 1, line.size()));
        if (key == "file") {
            project.file = resolve_path({}, value);
        } else if (key == "framework") {
            project.framework = value;
        } else if (key == "target") {
            project.target = resolve_path({}, value);
        } else if (key == "reference") {
            project.references.push_back(resolve_path({}, value));
        } else if (key == "input") {
            const auto tests = split(value.substr(value.rfind('|') + 1), ";");
            project.inputs.push_back(
                {resolve_path({}, value.substr(0, value.rfind('|'))), {tests.begin(), tests.end()}});
        } else if (key == "always") {
            const auto tests = split(value, ";");
            project.always_run.insert(project.always_run.end(), tests.begin(), tests.end());
        } else if (matches_any(run_property_names, key) && !value.empty()) {
            project.run_properties.emplace(key, value);
        } else if (key == "assembly") {
            refers_to_framework |=
                matches_any({"xunit.core*", "nunit.framework*", "*.VisualStudio.*TestFramework*"}, value);
        }
    }
    const auto has = [&](std::string_view fact) {
        return std::ranges::any_of(lines,
                                   [&](std::string_view line) { return matches_wildcard(fact, line); });
    };
    // xUnit marks its libraries of helpers as test projects too, but only .NET Framework can run a library.
    const bool can_run = has("output=*exe") || has("runtime=.NETFramework");
    const bool is_test =
        has("test=true") || has("application=true") || (refers_to_framework && !has("test=false"));
    project.is_restored = !has("unrestored=");
    // Until its packages are there to say so, only names can tell.
    const bool may_be_test =
        !has("test=false") && (has("name=*test*") || has("name=*unit*") || has("name=*spec*"));
    project.runs_tests = project.is_restored ? can_run && is_test : is_test || may_be_test;
    return project;
}

}  // namespace

std::vector<Project> evaluate_projects(const ProjectQuery& query) {
    const auto roots = query.solution.empty() ? query.projects : std::vector{query.solution};
    std::string root_list;
    for (const auto& root : roots) {
        root_list.append(msbuild_escape(to_text(root))).append(";");
    }
    const MSBuildRun run;
    const auto targets = run.folder() / "describe.targets";
    std::string run_facts;
    for (const auto name : run_property_names) {
        run_facts +=
            fmt::format(R"xml(<_TestTraceFact Include="{0}=$([MSBuild]::Escape($({0})))" />)xml", name);
    }
    replace_file(targets, fmt::format(describe_targets, run_facts));
    auto properties = query.properties;
    properties.insert(properties.end(),
                      {{"Configuration", query.configuration},
                       {"CustomBeforeMicrosoftCommonTargets", to_text(targets)},
                       {"CustomBeforeMicrosoftCommonCrossTargetingTargets", to_text(targets)},
                       {"_TestTraceFollowReferences", query.solution.empty() ? "true" : "false"}});
    run.build(fmt::format(driver_project, root_list), roots.at(0).parent_path(), properties);

    BuildFiles files;
    std::vector<Project> projects;
    for (const auto& entry : fs::directory_iterator(run.folder())) {
        if (entry.path().extension() == ".facts") {
            auto& project = projects.emplace_back(read_facts(entry.path()));
            std::ranges::copy(always_run_wildcards(to_text(project.file), files),
                              std::back_inserter(project.always_run));
        }
    }
    return projects;
}

}  // namespace testtrace
