// The targets whose input is text that users, git, the SDK or a run of tests wrote.
#include <array>
#include <set>

#include "build/deps_json.h"
#include "build/stamps.h"
#include "diff/change_list.h"
#include "diff/csharp_outline.h"
#include "diff/source_edit.h"
#include "history/trends.h"
#include "projects/mentions.h"
#include "projects/plain_project.h"
#include "projects/plain_solution.h"
#include "projects/version_edit.h"
#include "report/history_text.h"
#include "runners/runsettings.h"
#include "target.h"

namespace testtrace::fuzz {
namespace {

/// A diff or a list of changes, and then the current text of the files that it names.
void run_diff(std::string_view input) {
    const auto files = files_in(input, 2);
    std::set<std::string> paths;
    for (const auto& change : parse_changed_files(files[0], "the diff")) {
        require(paths.insert(change.path).second, "each path occurs once");
        matches_glob(change.path, "src/Shop/Orders/Price.cs");
        if (change.path.ends_with(".cs")) {
            attempt([&] {
                for (const auto& body : edited_bodies(files[1], change, input.size() % 2 == 0)) {
                    require(body.start.line > 0 && body.start < body.end, "a body has an extent");
                }
            });
        }
    }
}

void run_csharp(std::string_view source) {
    for (const bool with_documentation : {false, true}) {
        const char* end = source.data();
        for (const auto& one : csharp_outline(source, with_documentation)) {
            if (!one.body.empty()) {
                require(one.body.data() >= end, "bodies are in order, and do not overlap");
                end = one.body.data() + one.body.size();
            }
        }
        require(end <= source.data() + source.size(), "bodies lie in the source");
    }
}

void run_solution(std::string_view input) {
    const auto file = put_file(
        input.starts_with('<') ? "All.slnx" : (input.starts_with('{') ? "All.slnf" : "All.sln"), input);
    read_solution(file);
    if (file.extension() != ".slnf") {
        read_plain_solution(file, "Release");
    }
}

/// A project, its `Directory.Build.props`, and its `Directory.Packages.props` after and before an edit.
void run_project(std::string_view input) {
    const auto texts = files_in(input, 4);
    const auto project = to_text(put_file("App/App.csproj", texts[0]));
    put_file("Directory.Build.props", texts[1]);
    const auto packages = to_text(put_file("Directory.Packages.props", texts[2]));
    put_file("App/obj/App.csproj.nuget.g.props", "");
    const PathIndex projects({project, to_text(put_file("Lib/Lib.csproj", "<Project />"))});

    BuildFiles files;
    const auto inputs = read_inputs(read_outline(project, files), {}, projects, files);
    for (const auto& glob : inputs.files) {
        matches_item_glob(glob, project);
    }
    always_run_wildcards(project, files);
    if (const auto edit = VersionEdit::between(packages, texts[3], texts[2], files)) {
        std::ignore = edit->package_for(inputs);
    }
    std::ignore = BuildMentions(scratch()).find(to_path(project));
    if (inputs.doubt.empty()) {
        read_plain_project(to_path(project), "Release", files);
    }
}

/// The journals of up to three runs.
void run_journal(std::string_view input) {
    std::vector<PastRun> runs;
    for (const auto text : files_in(input, 3)) {
        if (auto run = read_run(put_file("00000001.run", text))) {
            runs.push_back(std::move(*run));
        }
    }
    if (runs.empty()) {
        throw Error("there is no journal");
    }
    describe_statistics(runs, runs.size(), true);
    describe_turns(runs, false);
}

/// A deps.json, a manifest of the web SDK, a runsettings file, and an argument that overrides a setting.
void run_settings(std::string_view input) {
    const auto texts = files_in(input, 4);
    attempt([&] { read_deps_json(put_file("App.deps.json", texts[0])); });
    attempt([&] { hash_web_manifest("/src/App/bin/App.staticwebassets.runtime.json", texts[1]); });
    without_versions(texts[1]);
    RunSettings settings(texts[2], "the settings");
    settings.anchor_paths("/src");
    lift_nunit_limit(settings);
    settings.apply_override(texts[3]);
    user_filter(settings, "");
    std::ignore = settings.text();
}

}  // namespace

std::span<const Target> text_targets() {
    static constexpr auto targets = std::to_array<Target>({{"diff", run_diff},
                                                           {"csharp", run_csharp},
                                                           {"solution", run_solution},
                                                           {"project", run_project},
                                                           {"journal", run_journal},
                                                           {"settings", run_settings}});
    return targets;
}

}  // namespace testtrace::fuzz
