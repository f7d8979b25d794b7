#include "cli/project_commands.h"

#include <memory>

#include "cli/builds.h"
#include "projects/paths.h"
#include "projects/plain_solution.h"
#include "report/affected_files.h"
#include "report/affected_text.h"

namespace testtrace {
namespace {

struct ProjectRequest {
    AffectedQuery query;
    std::string repository;
    std::string filter_file;
    bool no_gitignore = false;
    std::string from;
    std::string since;
    std::string uncommitted;

    std::vector<std::string> formats = {"traversal"};
    std::string output_folder;
    std::string output_name = "affected";
    std::string traversal_sdk = "Microsoft.Build.Traversal/4.1.82";
    bool dry_run = false;
    bool explain = false;
    std::string subcommand;
};

void add_query(Options& options, ProjectRequest& request) {
    auto& query = request.query;
    options.section("Projects");
    options.add("-p,--repository-path", "DIR", request.repository,
                "Where to look for projects (the repository around you)");
    options.add("--filter-file-path,--solution-path,--solution", "FILE", request.filter_file,
                "Only those of a .sln, .slnx, .slnf or Traversal project");
    options.flag("--no-gitignore", request.no_gitignore, "Also find projects that git ignores");
    options.add("--exclude-discovery", "REGEX", query.exclude_discovery,
                "Do not start from the projects whose path matches");
    options.add("-e,--exclude-output,--exclude", "REGEX", query.exclude_output,
                "Leave these out of the answer, but not their dependents");
    options.flag("--tests-only", query.tests_only, "Answer with test projects only");
    options.flag("--evaluate", query.evaluate_all, "Have MSBuild evaluate plain projects too");
    options.section("Changes");
    options.add("--since", "REF", request.since, "Compare with the commit where HEAD left REF");
    options.add("--from", "REF", request.from, "Compare with REF itself (HEAD)");
    options.add("--uncommitted", "all|staged|none", request.uncommitted,
                "What counts beside commits (all, with untracked files)");
    options.add("--assume-changes", "PROJECT...", query.assumed,
                "Names or paths of projects, in place of asking git");
}

void add_files(Options& options, ProjectRequest& request) {
    options.section("Output");
    options.add("-f,--format", "FORMAT...", request.formats,
                "traversal (the default), text, json, slnf or slnx");
    options.add("--output-dir", "DIR", request.output_folder, "Where to write, seen from the repository");
    options.add("--output-name", "NAME", request.output_name,
                "The name of each file, before its extension (affected)");
    options.add("--traversal-sdk", "SDK", request.traversal_sdk,
                "The Sdk attribute of the Traversal project");
    options.flag("--dry-run", request.dry_run, "Print the files, and write none");
    options.flag("--explain", request.explain, "Print the reasons, and add them to the JSON");
}

/// With assumed changes there need be no repository.
Path default_folder(const ProjectRequest& request, const Path& filter_file) {
    const auto start = filter_file.empty() ? std::filesystem::current_path() : filter_file.parent_path();
    return request.query.assumed.empty() || !find_above(start, ".git").empty() ? Git(start).root() : start;
}

AffectedQuery query_of(const ProjectRequest& request) {
    auto query = request.query;
    if (!request.since.empty() && !request.from.empty()) {
        throw UsageError("give --since or --from, not both");
    }
    query.range = {.from_merge_base = !request.since.empty(),
                   .uncommitted = parse_uncommitted("--uncommitted", request.uncommitted)};
    if (const auto ref = request.since + request.from; !ref.empty()) {
        query.range.ref = ref;
    }
    query.filter_file = existing_file("--filter-file-path", request.filter_file);
    query.folder = request.repository.empty() ? default_folder(request, query.filter_file)
                                              : typed_path(request.repository);
    if (!is_directory(query.folder)) {
        throw UsageError("--repository-path", "there is no folder " + to_text(query.folder));
    }
    query.honour_gitignore = !request.no_gitignore;
    query.keep_pinned = query.tests_only;
    query.not_changes = redirected_files();
    for (const auto& format : affected_formats()) {
        query.not_changes.push_back(query.folder / to_path(request.output_folder) /
                                    to_path(request.output_name + format.extension));
    }
    return query;
}

Affected find(const AffectedQuery& query, const Console& console) {
    if (!query.assumed.empty() && query.range.ref != ChangeRange().ref) {
        console.warning("--assume-changes takes the place of comparing with " + query.range.ref);
    }
    auto affected = find_affected(query);
    for (const auto& [project, doubt] : affected.not_plain) {
        console.detail("asked MSBuild about " + to_text(project.filename()) +
                       (doubt.empty() ? "" : ", because of " + doubt));
    }
    console.detail("read " + std::to_string(affected.project_count) + " projects; " +
                   std::to_string(affected.not_plain.size()) + " needed MSBuild, of which " +
                   std::to_string(affected.cached_count) + " were in the cache");
    return affected;
}

ExitCode status_of(const Affected& affected) {
    return affected.projects.empty() ? ExitCode::NothingAffected : ExitCode::Success;
}

ExitCode describe(const ProjectRequest& request, const Console& console) {
    const auto affected = find(query_of(request), console);
    print_answer(affected_tables(affected));
    return status_of(affected);
}

std::vector<AffectedFormat> chosen_formats(const ProjectRequest& request) {
    const auto all = affected_formats();
    std::vector<std::string> names;
    std::ranges::transform(all, std::back_inserter(names), &AffectedFormat::name);
    std::vector<AffectedFormat> chosen;
    for (auto name : request.formats) {
        require_choice("--format", name, names);
        if (name == "slnf" && !is_solution(to_path(request.filter_file))) {
            throw UsageError(
                "--format slnf needs --filter-file-path with a .sln, .slnx or .slnf file; --format slnx "
                "needs none");
        }
        chosen.push_back(*std::ranges::find(all, name, &AffectedFormat::name));
    }
    return chosen;
}

ExitCode write_files(const ProjectRequest& request, const Console& console) {
    const auto formats = chosen_formats(request);
    const auto query = query_of(request);
    const auto affected = find(query, console);
    for (const auto& notice : affected_notices(affected)) {
        console.warning(notice.line());
    }
    console.note(affected_summary(affected));
    if (request.explain || (console.level() == Console::Verbose)) {
        print_answer(affected_tables(affected));
    }
    if (affected.projects.empty()) {
        return status_of(affected);
    }
    const AffectedFileOptions options{
        .folder = (query.folder / to_path(request.output_folder)).lexically_normal(),
        .solution = is_solution(query.filter_file) ? read_solution(query.filter_file).file : Path(),
        .traversal_sdk = request.traversal_sdk,
        .with_reasons = request.explain};
    for (const auto& format : formats) {
        const auto file = options.folder / to_path(request.output_name + format.extension);
        const auto content = format.write(affected, options);
        if (request.dry_run) {
            console.note("would write " + to_text(file));
            print_answer(content);
        } else {
            replace_file(file, content);
            console.note("wrote " + to_text(file));
        }
    }
    return status_of(affected);
}

}  // namespace

Action declare_affected(Options& options) {
    const auto request = std::make_shared<ProjectRequest>();
    options.optional_argument("describe", request->subcommand, "Does what `testtrace describe` does");
    add_query(options, *request);
    add_files(options, *request);
    options.footer("Exits with 166, and writes no file, if no project is affected.");
    return [request](const Console& console) {
        if (request->subcommand.empty()) {
            return write_files(*request, console);
        }
        require_choice("the word after affected", request->subcommand, {"describe"});
        return describe(*request, console);
    };
}

Action declare_describe(Options& options) {
    const auto request = std::make_shared<ProjectRequest>();
    add_query(options, *request);
    options.footer("Exits with 166 if no project is affected.");
    return [request](const Console& console) { return describe(*request, console); };
}

}  // namespace testtrace
