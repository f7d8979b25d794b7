// Only MSBuild's object model tells what a project imports. The command is one native file, so it carries the
// source of a small task, which the SDK's compiler builds for the MSBuild that is about to run it.
#include "projects/facts.h"

#include "evaluator_sources.h"
#include "projects/msbuild_run.h"
#include "support/cache_folder.h"
#include "support/file_bytes.h"
#include "support/hash.h"

namespace testtrace {
namespace {

void write_list(const Path& file, std::span<const std::string> entries) {
    std::string text;
    for (const auto& entry : entries) {
        text.append(entry).append(1, '\0');
    }
    replace_file(file, text);
}

std::vector<Facts> evaluate(const Path& start, std::span<const std::string> projects,
                            std::span<const std::string> properties) {
    const MSBuildRun run;
    replace_file(run.folder() / "DescribeProjects.cs", evaluator_task);
    write_list(run.folder() / "projects", projects);
    write_list(run.folder() / "properties", properties);
    const ProcessOptions options{
        .folder = start.empty() ? run.folder() : start,
        // Wildcards stay as written, so that they match deleted files too.
        // A build that calls this names its SDK.
        .environment = {"MsBuildSkipEagerWildCardEvaluationRegexes=^(?!.*proj$).*[*?]", "DOTNET_TieredPGO=0",
                        "MSBuildSDKsPath", "MSBuildExtensionsPath", "MSBUILD_EXE_PATH"}};
    const auto compiled = cache_folder() / "evaluator" / std::to_string(hash_of(evaluator_task));
    // Without the imports of packages, the answer is the same before and after a restore.
    run.build(evaluator_project, to_path(projects.front()).parent_path(),
              {{"ExcludeRestorePackageImports", "true"}, {"TestTraceEvaluatorFolder", to_text(compiled)}},
              options);
    std::vector<Facts> all;
    all.reserve(projects.size());
    for (std::size_t i = 0; i < projects.size(); ++i) {
        all.emplace_back(read_file(run.folder() / (std::to_string(i) + ".facts")));
    }
    return all;
}

}  // namespace

std::vector<std::pair<std::string, std::string>> Facts::pairs(std::string_view name) const {
    std::vector<std::pair<std::string, std::string>> found;
    for (const auto& text : all(name)) {
        const auto sign = text.find('=');
        found.emplace_back(text.substr(0, sign), text.substr(sign + 1));
    }
    return found;
}

std::vector<Facts> ask_msbuild(const Path& root, std::span<const std::string> projects,
                               std::span<const std::string> properties) {
    std::string failure;
    // Away from a global.json that asks for a missing SDK, `dotnet` takes the newest.
    for (const auto& start : {root, Path()}) {
        try {
            return projects.empty() ? std::vector<Facts>() : evaluate(start, projects, properties);
        } catch (const std::exception& error) {
            failure = error.what();
        }
    }
    return {projects.size(), Facts(Fields().add("error", failure).bytes())};
}

}  // namespace testtrace
